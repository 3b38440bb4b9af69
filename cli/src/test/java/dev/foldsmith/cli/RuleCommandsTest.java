package dev.foldsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.tool.ChildProcess;
import dev.foldsmith.tool.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that take rules and change no module: {@code export} and {@code impact}. */
class RuleCommandsTest {
    private static final String RULE = """
            ; foldsmith-rule: 1
            ; instance-widths: W=i8
            ; instance-constants: C1 = i8 5
            ; proved: W=i8..i64
            define iW @src(iW %x, iW immarg %C1) {
              %a = or iW %x, %C1
              %r = and iW %a, %C1
              ret iW %r
            }
            define iW @tgt(iW %x, iW immarg %C1) {
              ret iW %C1
            }
            """;
    private static final String MODULE = """
            define i8 @f(i8 %v) {
              %a = or i8 %v, 5
              %r = and i8 %a, 5
              ret i8 %r
            }
            """;

    @TempDir
    private Path folder;

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    @Test
    void impactReadsATreeOfTextAndBitcodeAndCountsWhatTheInstanceMisses() throws IOException {
        Path rule = write("rules/mask.rule", RULE);
        write("tree/same.ll", MODULE);
        write("tree/deep/other.ll", MODULE.replace("5", "6"));
        write("tree/notes.txt", MODULE);
        List<String> assemble = List.of("-o", folder.resolve("tree/wide.bc").toString());
        assertThat(ChildProcess.run(
                                Call.TOOLS.find(Tool.OPT).orElseThrow(),
                                assemble,
                                MODULE.replace("i8", "i32"),
                                Duration.ofMinutes(1))
                        .succeeded())
                .isTrue();

        Call json = Call.of("impact", "--rules", rule, "--format", "json", folder.resolve("tree"));
        assertThat(json.column("/matches")).containsExactly("3");
        assertThat(json.column("/beyondInstance")).containsExactly("2");
        assertThat(Call.of("impact", "--rules", rule, folder.resolve("tree")).out())
                .contains("same.ll:3 in @f", "1 of 1 rules match in 3 modules: 3 matches, 2 beyond the instance");
    }

    @Test
    void impactDoesNotCountARuleThatInstCombineWouldUndo() throws IOException {
        Path rule = write("undone.rule", """
                ; foldsmith-rule: 1
                ; instance-widths: W=i8
                ; proved: W=i8
                define iW @src(iW %x, iW %y) {
                  %r = or disjoint iW %x, %y
                  ret iW %r
                }
                define iW @tgt(iW %x, iW %y) {
                  %r = add iW %x, %y
                  ret iW %r
                }
                """);
        Call call = Call.of("impact", "--rules", rule, write("same.ll", MODULE.replace("or", "or disjoint")));
        assertThat(call.err()).contains("undone.rule: not counted", "would loop");
        assertThat(call.out()).contains("0 of 1 rules match");
    }

    @Test
    void impactNamesAModuleThatItCannotReadAndGoesOn() throws IOException {
        Call call = Call.of(
                "impact", "--rules", write("mask.rule", RULE), write("broken.bc", "\0\1"), write("same.ll", MODULE));
        assertThat(call.status()).isEqualTo(1);
        assertThat(call.err()).contains("broken.bc");
        assertThat(call.out()).contains("1 match,");
    }

    @Test
    void exportNamesARuleThatItRefusesAndPrintsTheOthers() throws IOException {
        write("rules/mask.rule", RULE);
        write("rules/wrong.rule", RULE.replace("%a = or iW", "%a = xor iW"));
        Call call = Call.of("export", folder.resolve("rules"), "--as", "plugin");
        assertThat(call.status()).isEqualTo(1);
        assertThat(call.err()).contains("wrong.rule", "the rule is wrong");
        assertThat(call.out()).containsOnlyOnce("m_And(").contains("llvmGetPassPluginInfo");
    }

    @Test
    void exportNeedsAKnownFormatAndSomeRule() throws IOException {
        assertThat(Call.of("export", write("mask.rule", RULE), "--as", "rust").status())
                .isEqualTo(2);
        assertThat(Call.of("export", write("empty/notes.txt", "").getParent(), "--as", "cpp")
                        .status())
                .isEqualTo(2);
    }
}
