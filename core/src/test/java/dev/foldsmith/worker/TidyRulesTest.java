package dev.foldsmith.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.IrFile;
import dev.foldsmith.proof.FreezeReason;
import dev.foldsmith.workflow.Outcome;
import dev.foldsmith.workflow.Status;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** How rules are written, and what a report says of their freezes and literals. */
class TidyRulesTest {
    private static final String FOLDER = "worker/tidy/";

    static List<IrFile> instances() {
        return IrFile.under(FOLDER);
    }

    @ParameterizedTest
    @MethodSource("instances")
    void theRuleReadsAsItsFileSays(IrFile file) {
        Outcome outcome = Examples.outcome(file);
        assertThat(outcome.status()).as(outcome.reason()).isEqualTo(Status.GENERALIZED);
        assertThat(outcome.rule().text()).isEqualTo(file.notes().get("rule"));
        assertThat(FreezeReason.of(outcome.rule()).map(FreezeReason::name))
                .isEqualTo(file.notes().find("freeze"));
        assertThat(outcome.notes()).noneMatch(note -> note.contains("failed"));
        file.notes()
                .find("note")
                .ifPresent(words -> assertThat(outcome.notes()).anyMatch(note -> note.contains(words)));
    }
}
