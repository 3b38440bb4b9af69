package dev.foldsmith.learn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Infix;
import dev.foldsmith.rule.Widths;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class EnumeratorTest {
    private static final Type BYTE = new Type.Int(8);
    private static final Variable X = Variable.value("x", BYTE);

    /** More rows than an operator takes at once. */
    private final Evaluator bytes = new Evaluator(
            List.of(X),
            Widths.NONE,
            LongStream.range(0, 256).mapToObj(x -> new long[] {x}).toList());

    private Enumerator enumerator(Enumerator.Cost cost, Op... ops) {
        Grammar grammar = new Grammar(1) {};
        grammar.leaves.addAll(List.of(Expr.leaf(X), Expr.leaf(Literal.of(BYTE, 2))));
        List.of(ops).forEach(op -> grammar.add(Operator.binary(op, BYTE)));
        return new Enumerator(grammar, cost, List.of(bytes));
    }

    private static List<String> texts(List<Expr> exprs) {
        return Expr.values(exprs).stream().map(Infix::print).toList();
    }

    @Test
    void keepsTheFirstOfEquivalentExpressionsAndReportsTies() {
        Enumerator enumerator = enumerator(Enumerator.Cost.SIZE, Op.ADD, Op.MUL, Op.AND);
        enumerator.level(0);
        List<Expr> heard = new ArrayList<>();
        assertThat(texts(enumerator.level(1, (expr, _) -> heard.add(expr))))
                .containsExactly("x + x", "x + 2", "x * x", "x & 2");
        assertThat(texts(heard)).contains("x * 2").doesNotContain("x & x");
    }

    @Test
    void buildsNothingThatTheCostRulesOut() {
        Enumerator.Cost noProducts = new Enumerator.Cost() {
            @Override
            public int of(Expr expr) {
                return expr.value() instanceof Instruction last && last.op() == Op.MUL ? 3 : expr.cost();
            }

            @Override
            public boolean isAffordable(int cost) {
                return cost < 3;
            }
        };
        assertThat(texts(enumerator(noProducts, Op.MUL, Op.ADD).level(1))).containsExactly("x + x", "x + 2");
    }

    @Test
    void anExtensionReportsOnlyWhatIsNewAndKeepsNothing() {
        Enumerator enumerator = enumerator(Enumerator.Cost.SIZE, Op.XOR);
        Expr flipped = enumerator.level(1).getLast();
        List<Expr> heard = new ArrayList<>();
        assertThat(enumerator.extend(flipped, enumerator.level(0), (expr, _) -> heard.add(expr)))
                .isEqualTo(2);
        assertThat(heard).isEmpty();

        enumerator = enumerator(Enumerator.Cost.SIZE, Op.ADD);
        enumerator.extend(enumerator.level(1).getLast(), enumerator.level(0), (expr, _) -> heard.add(expr));
        assertThat(texts(heard)).containsExactly("(x + 2) + x", "(x + 2) + 2");
        assertThat(enumerator.level(1)).hasSize(2);
    }

    @Test
    void aSelectIsPoisonOnlyWhereItsChosenArmIs() {
        Value shifted = Instruction.of(Op.SHL, Literal.of(BYTE, 1), X);
        Value guarded =
                Instruction.of(Op.SELECT, Instruction.compare(Relation.ULE, X, Literal.of(BYTE, 8)), shifted, X);
        assertThat(bytes.column(guarded))
                .startsWith(1, 2, 4, 8, 16, 32, 64, 128, Operator.POISON, 9)
                .endsWith(255);
    }
}
