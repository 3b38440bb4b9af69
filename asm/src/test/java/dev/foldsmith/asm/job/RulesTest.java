package dev.foldsmith.asm.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.rule.MachineRule;
import dev.foldsmith.workflow.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class RulesTest {
    @TestFactory
    Stream<DynamicTest> rules() throws IOException {
        return Cases.in("rules", (expected, text) -> {
            Outcome outcome = Cases.generalize(text);
            assertThat(
                            outcome.machineRule() == null
                                    ? outcome.status().label() + ": " + outcome.reason()
                                    : outcome.machineRule().text())
                    .containsPattern(expected);
        });
    }

    @Test
    void aRuleSaysHowItsSymbolMustBeAligned() {
        assertThat(Cases.generalize("src: add x8, x8, :lo12:v; ldr w0, [x8]\ntgt: ldr w0, [x8, :lo12:v]\n")
                        .machineRule()
                        .file())
                .contains("fits: S1 is a multiple of 4");
    }

    @Test
    void anEditedFileClaimsNoProof() throws IOException {
        String file = Cases.generalize(Files.readString(Path.of("../examples/assembly/shifted-operand.s")))
                .machineRule()
                .file();
        assertThat(MachineRule.isProved(file)).isTrue();
        assertThat(MachineRule.isProved(file.replace("dead: xA", "dead: none"))).isFalse();
    }
}
