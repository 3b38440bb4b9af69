package dev.foldsmith.asm.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.asm.check.Aliasings;
import dev.foldsmith.asm.pattern.PeepholeReader;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.Verdict;
import java.io.IOException;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class VerdictsTest {
    @TestFactory
    Stream<DynamicTest> verdicts() throws IOException {
        return Cases.in(
                "verdicts",
                (expected, text) ->
                        assertThat(verdict(text)).containsPattern("^(" + expected.replace("|", "|invalid: ") + ")"));
    }

    private static String verdict(String text) {
        try {
            Verdict verdict = Aliasings.verify(PeepholeReader.read(text), Effort.INSTANCE);
            return verdict.kind().name().toLowerCase(Locale.ROOT) + ": " + verdict.describe();
        } catch (Refusal refusal) {
            return refusal.kind().name().toLowerCase(Locale.ROOT) + ": " + refusal.reason();
        }
    }
}
