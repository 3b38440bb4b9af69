package dev.foldsmith.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.IrFile;
import java.util.LinkedHashMap;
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
        assertThat(statements).hasSizeGreaterThan(1000);
        statements.forEach(statement -> {
            Sketch parsed = Sketch.of(statement.name, statement.instruction());
            String text = statement.text().with(new LinkedHashMap<>());
            assertThat(statement.apparentOp()).as(text).isEqualTo(parsed.op);
            assertThat(statement.apparentRelation()).as(text).isEqualTo(parsed.relation);
            assertThat(statement.successors()).as(text).isEqualTo(parsed.successors);
            assertThat(statement.mentions()).as(text).containsAll(parsed.mentions);
        });
    }
}
