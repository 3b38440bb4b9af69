package dev.foldsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foldsmith.ir.Pair;
import dev.foldsmith.llm.Chat;
import dev.foldsmith.llm.ModelProposer;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.workflow.ModelOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class MiningAdvisersTest {
    @Test
    void aFailedModelIsNamedOnceAndNotAskedAgain() {
        AtomicInteger calls = new AtomicInteger();
        Chat down = _ -> {
            calls.incrementAndGet();
            throw new Chat.Unavailable("the key is refused");
        };
        List<String> warnings = new ArrayList<>();
        MiningAdvisers advisers =
                new MiningAdvisers(new ModelProposer(down), new ModelOptions("any", 3, 100_000, 1000), warnings::add);
        Pair pair = PairParser.parse(Pairs.TWO_XORS);
        for (int graph = 0; graph < 2; graph++) {
            assertThatThrownBy(() -> advisers.get().suggest(pair, "")).isInstanceOf(CancellationException.class);
        }
        assertThat(calls).hasValue(1);
        assertThat(warnings).singleElement().asString().contains("the key is refused");
    }
}
