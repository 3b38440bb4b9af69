package dev.foldsmith.learn;

import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Lists the atomic conditions over an enumerator's expressions, with the rows on which each holds: a class of one
 * expression, an overflow, or a comparison of two. One pass over two {@link BitPlanes} compares them in every way at once.
 */
final class Atoms {
    /** Conditions grow with the square of their sides, which are therefore no larger than one binary operator. */
    static final int LARGEST_SIDE = 2;

    // The bits of llvm.is.fpclass.
    private static final int NAN = 0x3;
    private static final int INFINITE = 0x204;
    private static final int NORMAL = 0x108;
    private static final int SUBNORMAL = 0x90;
    private static final int ZERO = 0x60;
    private static final int NEGATIVE = 0x3C;
    private static final int POSITIVE = 0x3C0;
    private static final int ANY = 0x3FF;
    private static final int FINITE = NORMAL | SUBNORMAL | ZERO;

    private static final List<Op> OVERFLOWS =
            List.of(Op.UADD_OVERFLOW, Op.SADD_OVERFLOW, Op.SSUB_OVERFLOW, Op.UMUL_OVERFLOW, Op.SMUL_OVERFLOW);
    private static final List<Integer> CLASSES = List.of(
            FINITE,
            NORMAL,
            NORMAL | SUBNORMAL,
            ANY & ~NAN,
            ZERO,
            ZERO & POSITIVE,
            ZERO & NEGATIVE,
            POSITIVE,
            NEGATIVE,
            INFINITE,
            NAN,
            ANY & ~FINITE,
            ANY & ~INFINITE,
            ANY & ~SUBNORMAL,
            ANY & ~(ZERO & NEGATIVE),
            ANY & ~(ZERO & POSITIVE));
    /** The comparisons by their place in the results, each followed by its negation. The tests of bits come after them. */
    private static final List<Relation> ORDERS =
            withNegations(Relation.EQ, Relation.ULT, Relation.UGT, Relation.SLT, Relation.SGT);

    private static final List<Relation> FLOAT_ORDERS =
            List.of(Relation.FOEQ, Relation.FONE, Relation.FOLT, Relation.FOGE, Relation.FOGT, Relation.FOLE);
    private static final int FIRST_ORDER = 2;
    private static final int FIRST_SIGNED = 6;
    private static final int DISJOINT = 10;
    private static final int SUBSET = 11;
    private static final int SUPERSET = 12;
    private static final int OVERLAPPING = 13;

    private final Batch[] batches;
    private final Enumerator enumerator;
    private final Oddness oddness;
    private final List<Expr> fillings;
    private final List<Expr> values;
    private final Map<Expr, BitPlanes> planes = new HashMap<>();
    private final Map<Object, Operator> operators = new HashMap<>();

    private final long[][] results;

    /** Sees each condition. The array, one word for each batch, is reused. */
    @FunctionalInterface
    interface Visitor {
        void visit(long[] holds, int cost, Supplier<Expr> condition);
    }

    /** The values are inputs about which facts are sought. They stand alone on one side, as an analysis needs. */
    Atoms(List<Batch> batches, Enumerator enumerator, Oddness oddness, List<Expr> fillings, List<Expr> values) {
        this.oddness = oddness;
        this.batches = batches.toArray(Batch[]::new);
        this.enumerator = enumerator;
        this.fillings = fillings;
        this.values = values;
        this.results = new long[OVERLAPPING + 1][batches.size()];
    }

    private static List<Relation> withNegations(Relation... relations) {
        return Stream.of(relations)
                .flatMap(relation -> Stream.of(relation, relation.negated()))
                .toList();
    }

    private List<Expr> large() {
        return Stream.concat(enumerator.level(LARGEST_SIDE).stream(), enumerator.suggested.stream())
                .toList();
    }

    /** The conditions in which both sides, or the one that is classified, are more than a leaf. */
    void scanRare(Visitor visitor) {
        enumerator.level(LARGEST_SIDE).stream().filter(expr -> expr.symbolic).forEach(expr -> classify(expr, visitor));
        large().forEach(left -> enumerator.level(1).forEach(right -> compare(left, right, visitor)));
    }

    /** The conditions between two small expressions, a large one and a leaf, or a value and any expression. */
    void scanCommon(Visitor visitor) {
        List<Expr> leaves = enumerator.level(0);
        List<Expr> small =
                Stream.concat(leaves.stream(), enumerator.level(1).stream()).toList();
        List<Expr> large = large();
        Stream.of(values, small, enumerator.suggested)
                .flatMap(List::stream)
                .filter(expr -> expr.symbolic)
                .forEach(expr -> classify(expr, visitor));
        for (int i = 0; i < small.size(); i++) {
            for (Expr other : small.subList(0, i)) {
                compare(small.get(i), other, visitor);
                if (other.cost == 0 && (small.get(i).cost == 0 || fillings.contains(small.get(i)))) {
                    overflow(small.get(i), other, visitor);
                }
            }
        }
        large.forEach(left -> leaves.forEach(right -> compare(left, right, visitor)));
        values.forEach(value ->
                Stream.concat(small.stream(), large.stream()).forEach(bound -> compare(value, bound, visitor)));
    }

    private Operator operator(Object what, Type type) {
        return operators.computeIfAbsent(List.of(what, type), _ -> switch (what) {
            case Relation relation -> Operator.compare(relation, type);
            case Integer mask -> new Operator(Op.IS_FPCLASS, Detail.of(mask), Type.BOOL, List.of(type));
            case Op op when op == Op.CTPOP -> Operator.unary(op, type, type);
            default -> Operator.binary((Op) what, type);
        });
    }

    private Expr negated(Expr condition) {
        Operator test = condition.operator;
        if (test != null && test.detail() instanceof Relation relation) {
            return Expr.of(
                    operator(relation.negated(), test.operands().getFirst()),
                    0,
                    condition.operands.toArray(Expr[]::new));
        }
        return Expr.of(operator(Op.XOR, Type.BOOL), 0, condition, Expr.leaf(Literal.TRUE));
    }

    /** Its costs make the usual tests as cheap as a plain comparison: a truth value, finite, not NaN, a power of two. */
    private void classify(Expr expr, Visitor visitor) {
        if (expr.type.equals(Type.BOOL)) {
            evaluate(expr.costing(Math.max(0, expr.cost - LARGEST_SIDE)), true, visitor);
        } else if (expr.type.isFloat()) {
            CLASSES.forEach(mask -> evaluate(
                    Expr.of(operator(mask, expr.type), mask == FINITE || mask == (ANY & ~NAN) ? 0 : 1, expr),
                    false,
                    visitor));
        } else {
            Expr count = Expr.of(operator(Op.CTPOP, expr.type), Math.min(expr.cost, 1), expr);
            Expr one = Expr.leaf(Literal.of(expr.type, 1));
            evaluate(Expr.of(operator(Relation.EQ, expr.type), 0, count, one), false, visitor);
            if (expr.cost < LARGEST_SIDE) {
                evaluate(Expr.of(operator(Relation.ULE, expr.type), 1, count, one), false, visitor);
            }
            if (expr.cost == 0 && !values.contains(expr)) {
                evaluate(isOneRun(expr), false, visitor);
            }
        }
    }

    /** Whether the set bits lie side by side: adding the lowest then clears them all. */
    private Expr isOneRun(Expr mask) {
        Expr zero = Expr.leaf(Literal.of(mask.type, 0));
        Operator and = operator(Op.AND, mask.type);
        Expr lowest = Expr.of(and, 0, mask, Expr.of(operator(Op.SUB, mask.type), 0, zero, mask));
        Expr carried = Expr.of(operator(Op.ADD, mask.type), 0, mask, lowest);
        return Expr.of(operator(Relation.EQ, mask.type), 2, Expr.of(and, 0, carried, mask), zero);
    }

    private void overflow(Expr a, Expr b, Visitor visitor) {
        if (a.type.equals(b.type) && a.type.isInteger() && !a.type.equals(Type.BOOL) && a.symbolic && b.symbolic) {
            OVERFLOWS.forEach(op -> evaluate(negated(Expr.of(operator(op, a.type), 1, a, b)), false, visitor));
            evaluate(negated(Expr.of(operator(Op.SSUB_OVERFLOW, a.type), 1, b, a)), false, visitor);
        }
    }

    private void evaluate(Expr condition, boolean negatedToo, Visitor visitor) {
        for (int i = 0; i < batches.length; i++) {
            long[] column = batches[i].compute(condition);
            results[0][i] = Batch.rowsWith(column, 1);
            results[1][i] = Batch.rowsWith(column, 0);
        }
        visitor.visit(results[0], condition.cost, () -> condition);
        if (negatedToo) {
            visitor.visit(results[1], condition.cost, () -> negated(condition));
        }
    }

    private void compare(Expr a, Expr b, Visitor visitor) {
        if (!a.type.equals(b.type) || a.type.equals(Type.BOOL) || !(a.symbolic || b.symbolic)) {
            return;
        }
        BitPlanes left = planes(a);
        BitPlanes right = planes(b);
        for (int i = 0; i < batches.length; i++) {
            long[] x = left.bits[i];
            long[] y = right.bits[i];
            long less = 0;
            long onlyX = 0;
            long onlyY = 0;
            long both = 0;
            for (int bit = 0; bit < x.length; bit++) {
                less = (~x[bit] & y[bit]) | (~(x[bit] ^ y[bit]) & less);
                onlyX |= x[bit] & ~y[bit];
                onlyY |= ~x[bit] & y[bit];
                both |= x[bit] & y[bit];
            }
            long known = left.defined[i] & right.defined[i];
            long differ = onlyX | onlyY;
            long signedLess = less ^ x[x.length - 1] ^ y[x.length - 1];

            split(0, i, ~differ, known);
            split(2, i, less, known);
            split(4, i, differ & ~less, known);
            split(6, i, signedLess, known);
            split(8, i, differ & ~signedLess, known);
            results[DISJOINT][i] = ~both & known;
            results[SUBSET][i] = ~onlyX & known;
            results[SUPERSET][i] = ~onlyY & known;
            results[OVERLAPPING][i] = both & known;
        }

        boolean fixes = a.type.isInteger()
                && a.cost + b.cost <= 1
                && (a.symbolic ? a.cost == 0 && (!b.symbolic || b.cost == 0) : b.cost == 0);
        int size = a.cost + b.cost + oddness.priced(oddness.ofComparison(a, b));
        int orderSize = size + oddness.priced(oddness.ofOrder(a, b));
        int signedSize = orderSize + oddness.priced(oddness.ofSigned(a, b));
        int bitTestSize = size + 1 + oddness.priced(oddness.ofBitTest(a, b));
        for (int test = 0; test < (a.type.isFloat() ? FLOAT_ORDERS.size() : results.length); test++) {
            int which = test;
            int cost = test == 0 && fixes
                    ? Tuning.FIXING_SIZE
                    : test < FIRST_ORDER
                            ? size
                            : test < FIRST_SIGNED ? orderSize : test < DISJOINT ? signedSize : bitTestSize;
            visitor.visit(results[test], cost, () -> condition(which, a, b));
        }
    }

    private void split(int test, int batch, long holds, long known) {
        results[test][batch] = holds & known;
        results[test + 1][batch] = ~holds & known;
    }

    private Expr condition(int test, Expr a, Expr b) {
        if (test < DISJOINT) {
            Relation relation = (a.type.isFloat() ? FLOAT_ORDERS : ORDERS).get(test);
            return a.symbolic
                    ? Expr.of(operator(relation, a.type), 0, a, b)
                    : Expr.of(operator(relation.swapped(), a.type), 0, b, a);
        }
        Expr zero = Expr.leaf(Literal.of(a.type, 0));
        boolean fact = values.contains(a) && test == SUBSET;
        Expr mask = fact ? Expr.of(operator(Op.XOR, a.type), 0, b, Expr.leaf(Literal.of(a.type, -1))) : b;
        Expr common = a.symbolic
                ? Expr.of(operator(Op.AND, a.type), 1, a, mask)
                : Expr.of(operator(Op.AND, a.type), 1, mask, a);
        Expr expected = test == SUPERSET ? b : test == SUBSET && !fact ? a : zero;
        return Expr.of(operator(test == OVERLAPPING ? Relation.NE : Relation.EQ, a.type), 0, common, expected)
                .costing(a.cost + b.cost + 1);
    }

    private BitPlanes planes(Expr expr) {
        return planes.computeIfAbsent(expr, _ -> new BitPlanes(expr, batches));
    }
}
