package dev.foldsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.foldsmith.tool.ChildProcess;
import dev.foldsmith.tool.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MineCommandTest {
    private static final Path TREE = Path.of("src/test/resources/mine");
    private static final Path EITHER = TREE.resolve("beta/either.ll");

    @Test
    void ranksProvedRulesWithTheirSitesAndASecondRunResumes(@TempDir Path out) throws IOException {
        Call first = Call.of("mine", "--format", "json", "--out", out, TREE);
        assertThat(first.status()).isZero();
        assertThat(first.err())
                .containsOnlyOnce("notes.ll")
                .contains("2 findings", "4 modules", "Every search was made");
        assertThat(first.column("/sites")).containsExactly("3", "1");
        assertThat(first.column("/saved")).containsExactly("3", "1");
        JsonNode best = first.json().getFirst();
        assertThat(best.at("/projects").toString()).isEqualTo("[\"alpha\",\"beta\"]");
        assertThat(best.at("/places/0/file").asText())
                .isEqualTo(TREE.resolve("alpha/deep/days.ll").toString());
        assertThat(best.at("/places/0/line").asInt()).isEqualTo(7);
        assertThat(best.at("/places/0/source").asText()).isEqualTo("days.c:42");
        for (String pair : List.of("/pair", "/rule/proof")) {
            assertThat(Call.with(Call.TOOLS, best.at(pair).asText(), "verify", "-")
                            .status())
                    .isZero();
        }
        assertThat(Call.of("apply", "--rules", best.at("/rule/file").asText(), TREE.resolve("beta/hours.ll"))
                        .out())
                .contains("@llvm.umin.i64")
                .doesNotContain("select");
        assertThat(out.resolve("report.html"))
                .content()
                .contains("days.c:42", "&lt;script&gt;")
                .doesNotContain("<script", "src=", "href=");

        Path journal = out.resolve("journal.jsonl");
        String cutOff = Files.readString(journal) + "\n{\"edition\":";
        Files.writeString(journal, cutOff);
        assertThat(Call.of("mine", "--format", "json", "--out", out, TREE).out())
                .isEqualTo(first.out());
        assertThat(journal).content().isEqualTo(cutOff);
    }

    @Test
    void listsWhatSavesOnlyUopsApart(@TempDir Path out) throws IOException {
        Call call = Call.of("mine", "--format", "json", "--out", out, TREE.resolveSibling("quotient.ll"), EITHER);
        assertThat(call.column("/gain")).containsExactly("instructions", "uops");
        assertThat(call.column("/rule/file"))
                .containsExactly(
                        out.resolve("1.rule").toString(),
                        out.resolve("backend/2.rule").toString());
    }

    @Test
    void theMinedExamplesAreValid() {
        assertThat(Call.of("verify", "../examples/mined").status()).isZero();
    }

    @Test
    void readsBitcode(@TempDir Path folder) {
        Path module = folder.resolve("either.bc");
        ChildProcess.run(
                Call.TOOLS.find(Tool.OPT).orElseThrow(),
                List.of(EITHER.toString(), "-o", module.toString()),
                "",
                Duration.ofMinutes(1));
        assertThat(Call.of("mine", folder).out()).contains("umin(x, y) == 0", "either.bc:", "@either");
    }

    @Test
    void compilesADatabaseAndNamesWhatFails(@TempDir Path folder) throws IOException {
        assumeTrue(Call.TOOLS.find(Tool.CLANG).isPresent());
        Files.writeString(
                folder.resolve("a b.c"), "_Bool either(int x, int y) {\n  return (x == NONE) | (y == NONE);\n}\n");
        Path database = Files.writeString(folder.resolve("compile_commands.json"), """
                [{"directory": ".", "file": "a b.c", "command": "cc -DNONE='(0)' -c \\"a b.c\\" -o a.o"},
                 {"directory": ".", "file": "gone.c", "arguments": ["cc", "-c", "gone.c"]}]
                """);
        Call call = Call.of("mine", "--out", folder.resolve("out"), database);
        assertThat(call.out()).contains("umin(x, y) == 0", "a b.c:2");
        assertThat(call.err()).contains("gone.c: clang failed");
        assertThat(folder.resolve("a.o")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.rule", "report.html"})
    void leavesAUsersOwnFilesAlone(String own, @TempDir Path out) throws IOException {
        Files.writeString(out.resolve(own), "mine");
        Call call = Call.of("mine", "--out", out, EITHER);
        assertThat(call.status()).isEqualTo(1);
        assertThat(call.err()).contains("name another folder");
        assertThat(out.resolve(own)).hasContent("mine");
    }

    @Test
    void failsWithoutOptOrWithoutAnyModule() {
        Call blind = Call.with(Call.TOOLS.without(Tool.OPT), "", "mine", EITHER);
        assertThat(blind.err()).contains("needs LLVM's opt");
        assertThat(blind.status()).isEqualTo(1);
        assertThat(Call.of("mine", TREE.resolve("beta/notes.ll")).status()).isEqualTo(1);
    }
}
