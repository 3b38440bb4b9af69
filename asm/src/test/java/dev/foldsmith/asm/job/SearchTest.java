package dev.foldsmith.asm.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.asm.check.Aliasings;
import dev.foldsmith.asm.pattern.Listing;
import dev.foldsmith.asm.pattern.PeepholePrinter;
import dev.foldsmith.asm.pattern.PeepholeReader;
import dev.foldsmith.asm.stoke.MachineSearch;
import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.cost.Profitability;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.tool.Toolchain;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class SearchTest {
    /** No search comes near it. Each ends at its goal, after the same steps on any machine. */
    private static final long MILLIS = 600_000;

    @TestFactory
    Stream<DynamicTest> searches() throws IOException {
        Profitability prices = new Profitability(Toolchain.discover());
        return Cases.in("searches", (expected, text) -> {
            PeepholeReader reader = new PeepholeReader(Listing.of(text));
            MachineSearch.Found found = MachineSearch.run(
                            reader.source(), prices, CostOptions.DEFAULT, MILLIS, reader.goal())
                    .orElseThrow();
            assertThat(found.pair().target()).hasSize(Integer.parseInt(expected));
            assertThat(Aliasings.verify(PeepholeReader.read(new PeepholePrinter(found.pair()).pair()), Effort.INSTANCE)
                            .holds())
                    .isTrue();
        });
    }
}
