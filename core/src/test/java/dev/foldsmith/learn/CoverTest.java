package dev.foldsmith.learn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Infix;
import dev.foldsmith.rule.Widths;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Preconditions on one constant of six bits, from comparisons with 10, 20 and 50. */
class CoverTest {
    private static final Type TYPE = new Type.Int(6);
    private static final List<Variable> SYMBOLS = List.of(Variable.symbol("C1", TYPE));

    private static Batch batch(LongPredicate which, Batch.Standing standing) {
        List<long[]> rows = LongStream.range(0, 64)
                .filter(which)
                .mapToObj(c -> new long[] {c})
                .toList();
        return new Batch(SYMBOLS, Widths.NONE, rows, standing, 1.0 / rows.size());
    }

    private static List<String> precondition(long instance, LongPredicate isRight) {
        List<Batch> batches = List.of(
                batch(c -> c == instance, Batch.Standing.REQUIRED),
                batch(isRight, Batch.Standing.GOOD),
                batch(isRight.negate(), Batch.Standing.BAD));
        Grammar grammar = new Grammar(2) {};
        grammar.leaves.add(Expr.leaf(SYMBOLS.getFirst()));
        LongStream.of(10, 20, 50).forEach(bound -> grammar.leaves.add(Expr.leaf(Literal.of(TYPE, bound))));
        Atoms atoms = new Atoms(
                batches,
                new Enumerator(grammar, Enumerator.Cost.SIZE, batches),
                new Oddness(List.of()),
                List.of(),
                List.of());
        Cover cover = new Cover(batches);
        cover.gather(atoms::scanCommon);
        List<String> texts = new ArrayList<>();
        cover.solve().ifPresent(found -> found.conditions().forEach(each -> texts.add(Infix.print(each.expr.value()))));
        return texts;
    }

    @Test
    void findsAnExactConjunction() {
        assertThat(precondition(30, c -> c > 20 && c < 50)).containsExactlyInAnyOrder("C1 >u 20", "C1 <u -14");
    }

    @Test
    void keepsTheInstanceThoughAnotherPartIsLarger() {
        assertThat(precondition(10, c -> c == 10 || (c > 20 && c < 32))).containsExactly("C1 == 10");
    }

    @Test
    void findsNothingWhereNoAtomTellsTheInstanceFromABadRow() {
        assertThat(precondition(43, c -> c == 43)).isEmpty();
    }
}
