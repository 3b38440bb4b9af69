package dev.foldsmith.discover;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foldsmith.IrFile;
import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.cost.Profitability;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.verify.BuiltinVerifier;
import dev.foldsmith.verify.Prover;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DiscoveryTest {
    private static final Discovery DISCOVERY =
            new Discovery(new Profitability(Toolchain.discover()), new Prover(Toolchain.discover()));

    /** Looks for a target for the file's {@code @src}, by the method that the file names. */
    private static Finding find(IrFile file) {
        Method method = Method.valueOf(file.notes().get("method").toUpperCase(Locale.ROOT));
        return DISCOVERY.find(
                file.function("src").unchanged(),
                new Discovery.Plan(Set.of(method), 2000, 600_000, CostOptions.DEFAULT, false),
                Adviser.NONE);
    }

    static List<IrFile> withTarget() {
        return IrFile.under("discover/found");
    }

    static List<IrFile> withoutTarget() {
        return IrFile.under("discover/nothing");
    }

    /** Semicolons part the pieces of text that the target must have. */
    @ParameterizedTest
    @MethodSource("withTarget")
    void findsAProvedTarget(IrFile file) {
        Finding finding = find(file);
        assertThat(finding).isInstanceOf(Finding.Found.class);
        Pair pair = ((Finding.Found) finding).pair();
        assertThat(new BuiltinVerifier()
                        .verify(Claim.of(pair), Effort.of(1000), true)
                        .holds())
                .isTrue();
        String target = new Printer(pair.layout()).add("tgt", pair.target()).toString();
        assertThat(target).contains(file.notes().get("target-has").split("; ", -1));
        file.notes().find("target-lacks").ifPresent(text -> assertThat(target).doesNotContain(text));
    }

    @ParameterizedTest
    @MethodSource("withoutTarget")
    void findsNothing(IrFile file) {
        assertThat(find(file)).isInstanceOf(Finding.Nothing.class);
    }

    @Test
    void refusesMemory() {
        assertThatThrownBy(() -> find(IrFile.read("discover/memory")))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("arithmetic on scalars");
    }

    @Test
    void aMoveThatSucceedsIsDrawnMoreOftenAndNoneDiesOut() {
        MoveWeights<Mutations.Move> weights = new MoveWeights<>(Mutations.Move.class);
        IntStream.range(0, 50).forEach(_ -> weights.observe(Mutations.Move.SWAP, true));
        SplittableRandom random = new SplittableRandom(0);
        List<Mutations.Move> drawn =
                Stream.generate(() -> weights.draw(random)).limit(1000).toList();
        assertThat(Collections.frequency(drawn, Mutations.Move.SWAP)).isGreaterThan(700);
        assertThat(drawn).contains(Mutations.Move.values());
    }
}
