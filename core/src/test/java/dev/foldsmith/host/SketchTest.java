package dev.foldsmith.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.IrFile;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;

/** A sketch decides what is never parsed, so it must agree with the parser on all that this understands. */
class SketchTest {
    @Test
    void itHasTheOperationThePredicateAndTheNamesThatTheParserFinds() {
        Queue<Statement> statements = new ConcurrentLinkedQueue<>();
        IrFile.under("")
                .forEach(file ->
                        new HostModule(file.text()).forEach(function -> statements.addAll(function.backwards())));
        statements.removeIf(each -> each.instruction() == null);
        assertThat(statements).hasSizeGreaterThan(1000).allSatisfy(statement -> {
            Sketch parsed = Sketch.of(statement.name, statement.instruction());
            assertThat(statement.apparentOp()).isEqualTo(parsed.op);
            assertThat(statement.apparentRelation()).isEqualTo(parsed.relation);
            assertThat(statement.successors()).isEqualTo(parsed.successors);
            assertThat(statement.mentions()).containsAll(parsed.mentions);
        });
    }
}
