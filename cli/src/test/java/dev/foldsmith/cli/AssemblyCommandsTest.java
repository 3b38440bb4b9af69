package dev.foldsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AssemblyCommandsTest {
    @Test
    void aSourceBecomesAPairAndARuleThatRewritesAFile(@TempDir Path folder) throws IOException {
        Path source = Files.writeString(
                folder.resolve("sum.s"), "\uFEFF# live-out: rax\r\nsrc:\r\n\tmovq %rdi, %rax\r\n\taddq %rsi, %rax");
        Path pair = Files.writeString(
                folder.resolve("pair.s"),
                Call.of("discover", "--search", "600", source).out());
        assertThat(Call.of("verify", "--format", "json", pair).column("/verdict"))
                .containsExactly("valid");

        Path rules = folder.resolve("rules");
        assertThat(Call.of("generalize", "--format", "json", "--out", rules, pair)
                        .column("/status"))
                .containsExactly("generalized");
        assertThat(Call.of("verify", "--format", "json", rules.resolve("pair.rule"))
                        .column("/verdict"))
                .containsExactly("valid");
        assertThat(Call.with(
                                Call.TOOLS,
                                "f:\n movq %rdx, %rax\n addq %rcx, %rax\n ret\n",
                                "apply",
                                "--rules",
                                rules,
                                "-")
                        .out())
                .matches("f:\n leaq \\(%r[cd]x,%r[cd]x\\), %rax\n ret\n");
    }

    @Test
    void aCounterexampleNamesRegisters() throws IOException {
        Call call = Call.of("verify", "--format", "json", "../examples/assembly/lccc/b-store-round-trip.s");
        assertThat(call.column("/verdict")).containsExactly("invalid");
        assertThat(call.column("/counterexample/%rax"))
                .singleElement()
                .asString()
                .startsWith("0x");
    }
}
