package dev.foldsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.tool.Tool;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsageTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            generalise -                  | Did you mean generalize?
            generalize --budgte 3 -       | Did you mean --budget?
            generalize --output=rules -   | Did you mean --out?
            verify --fromat json -        | Did you mean --format?
            generalize                    | PATH
            generalize no-such-file.ll    | no such file
            generalize --format xml -     | xml
            generalize --budget 0 -       | --budget must be above 0
            generalize --budget NaN -     | --budget must be above 0
            generalize --jobs 0 -         | --jobs must be from 1
            generalize --target vax -     | aarch64
            generalize --cpu skylight -   | skylight
            verify --verifier alive2 -    | ALIVE_TV
            recheck -                     | standard input
            mine -                        | standard input
            mine --budget 0 .             | --budget must be above 0
            apply -                       | --rules
            apply --rules no-such-rules - | no such file
            """)
    void aWrongCallExitsWith2AndSaysWhy(String arguments, String message) {
        Call call = Call.of((Object[]) arguments.split(" ", -1));
        assertThat(call.err()).contains(message).doesNotContain("\tat ");
        assertThat(call.out()).isEmpty();
        assertThat(call.status()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"generalize", "verify", "recheck", "apply", "mine", "bench", "doctor"})
    void helpHasExamples(String command) {
        assertThat(Call.of("--help").out()).contains("  " + command + " ", "Examples:");
        assertThat(Call.of(command, "--help").out()).containsSubsequence("Examples:", "foldsmith " + command);
    }

    @Test
    void doctorSaysWhatAMissingToolCosts() {
        assertThat(Call.with(Call.TOOLS.without(Tool.LLVM_MCA), "", "doctor").out())
                .contains(
                        Call.TOOLS.find(Tool.LLC).orElseThrow().toString(),
                        "built in",
                        "instruction counts",
                        "ALIVE_TV")
                .containsPattern("llvm-mca +missing");
    }

    @Test
    void applyNamesABrokenRuleAndPrintsNothing(@TempDir Path rules) throws IOException {
        assertThat(Call.with(Call.TOOLS, Pairs.TWO_XORS, "apply", "--rules", rules, "-")
                        .out())
                .isEqualTo(Pairs.TWO_XORS);
        Files.writeString(rules.resolve("broken.rule"), "hello");
        Call call = Call.with(Call.TOOLS, Pairs.TWO_XORS, "apply", "--rules", rules, "-");
        assertThat(call.err()).contains("broken.rule:1: not a rule file");
        assertThat(call.out()).isEmpty();
        assertThat(call.status()).isEqualTo(1);
    }

    @Test
    void theProgressLineShowsTheStageAndLeavesNothingBehind() {
        StringWriter terminal = new StringWriter();
        try (ProgressLine line = new ProgressLine(new PrintWriter(terminal), true)) {
            line.show("clamp.ll", "constants");
        }
        assertThat(terminal.toString()).contains("0 done] clamp.ll: constants").endsWith("\r\033[K");
    }
}
