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
 * Enumerates simple conditions with the rows on which each holds. Values are sliced into bit planes, so that one pass over
 * a pair of expressions compares them on 64 rows at a time, in every way at once.
 */
final class Atoms {
    private static final List<Op> OVERFLOWS =
            List.of(Op.UADD_OVERFLOW, Op.SADD_OVERFLOW, Op.SSUB_OVERFLOW, Op.UMUL_OVERFLOW, Op.SMUL_OVERFLOW);
    private static final List<Integer> CLASSES =
            List.of(504, 264, 408, 1020, 96, 64, 32, 960, 60, 516, 3, 507, 879, 1023 - 32, 1023 - 64);
    private static final List<Relation> ORDERS = List.of(
            Relation.EQ,
            Relation.NE,
            Relation.ULT,
            Relation.UGE,
            Relation.UGT,
            Relation.ULE,
            Relation.SLT,
            Relation.SGE,
            Relation.SGT,
            Relation.SLE);
    private static final List<Relation> FLOAT_ORDERS =
            List.of(Relation.FOEQ, Relation.FONE, Relation.FOLT, Relation.FOGE, Relation.FOGT, Relation.FOLE);
    private static final int DISJOINT = 10;
    private static final int SUBSET = 11;
    private static final int SUPERSET = 12;
    private static final int OVERLAPPING = 13;

    private final Batch[] batches;
    private final Bank bank;
    private final List<Expr> values;
    private final Map<Expr, Planes> planes = new HashMap<>();
    private final Map<Object, Operator> operators = new HashMap<>();
    private final Map<Type, Expr> ones = new HashMap<>();
    private final long[][] results;
    private final long[] defined;

    /** Sees each condition. The arrays, one word for each batch, are reused. */
    @FunctionalInterface
    interface Visitor {
        void visit(long[] holds, long[] defined, int cost, Supplier<Expr> condition);
    }

    /** For each batch, one word for each bit of a value, and the rows on which it is defined. */
    private static final class Planes {
        final long[][] bits;
        final long[] defined;

        Planes(int batches) {
            bits = new long[batches][];
            defined = new long[batches];
        }
    }

    /** The values are inputs about which facts are sought. They stand alone on one side, as an analysis needs. */
    Atoms(List<Batch> batches, Bank bank, List<Expr> values) {
        this.batches = batches.toArray(Batch[]::new);
        this.bank = bank;
        this.values = values;
        this.results = new long[OVERLAPPING + 1][batches.size()];
        this.defined = new long[batches.size()];
    }

    /** The common conditions, or else the rarer ones. */
    void scan(boolean common, Visitor visitor) {
        List<Expr> leaves = bank.level(0);
        List<Expr> small =
                Stream.concat(leaves.stream(), bank.level(1).stream()).toList();
        List<Expr> large =
                Stream.concat(bank.level(2).stream(), bank.suggested.stream()).toList();
        if (!common) {
            bank.level(2).stream().filter(expr -> expr.symbolic).forEach(expr -> classify(expr, visitor));
            large.forEach(left -> bank.level(1).forEach(right -> compare(left, right, visitor)));

            for (int i = 0; i < bank.suggested.size(); i++) {
                for (Expr other : bank.suggested.subList(0, i)) {
                    compare(bank.suggested.get(i), other, visitor);
                }
            }
            return;
        }
        Stream.of(values, small, bank.suggested)
                .flatMap(List::stream)
                .filter(expr -> expr.symbolic)
                .forEach(expr -> classify(expr, visitor));
        for (int i = 0; i < small.size(); i++) {
            for (Expr other : small.subList(0, i)) {
                compare(small.get(i), other, visitor);
                if (other.cost == 0 && (small.get(i).cost == 0 || bank.isGiven(small.get(i)))) {
                    overflow(small.get(i), other, visitor);
                }
            }
        }
        large.forEach(left -> leaves.forEach(right -> compare(left, right, visitor)));
        for (int i = 0; i < values.size(); i++) {
            Expr value = values.get(i);
            Stream.of(values.subList(0, i), small, large)
                    .flatMap(List::stream)
                    .forEach(bound -> compare(value, bound, visitor));
        }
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
        return test != null && test.detail() instanceof Relation relation
                ? Expr.of(
                        operator(relation.negated(), test.operands().getFirst()),
                        0,
                        condition.operands.toArray(Expr[]::new))
                : Expr.of(
                        operator(Op.XOR, Type.BOOL),
                        0,
                        condition,
                        ones.computeIfAbsent(Type.BOOL, _ -> Expr.leaf(Literal.TRUE)));
    }

    private void classify(Expr expr, Visitor visitor) {
        if (expr.type.equals(Type.BOOL)) {
            evaluate(expr.costing(Math.max(0, expr.cost - 2)), true, visitor);
        } else if (expr.type.isFloat()) {
            CLASSES.forEach(mask -> evaluate(
                    Expr.of(operator(mask, expr.type), mask == 504 || mask == 1020 ? 0 : 1, expr), false, visitor));
        } else {
            Expr count = Expr.of(operator(Op.CTPOP, expr.type), Math.min(expr.cost, 1), expr);
            Expr one = ones.computeIfAbsent(expr.type, type -> Expr.leaf(Literal.of(type, 1)));
            evaluate(Expr.of(operator(Relation.EQ, expr.type), 0, count, one), false, visitor);
            if (expr.cost < 2) {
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
            long holds = 0;
            long fails = 0;
            for (int row = 0; row < column.length; row++) {
                holds |= (column[row] == 1 ? 1L : 0) << row;
                fails |= (column[row] == 0 ? 1L : 0) << row;
            }
            results[0][i] = holds;
            results[1][i] = fails;
            defined[i] = holds | fails;
        }
        visitor.visit(results[0], defined, condition.cost, () -> condition);
        if (negatedToo) {
            visitor.visit(results[1], defined, condition.cost, () -> negated(condition));
        }
    }

    private void compare(Expr a, Expr b, Visitor visitor) {
        if (!a.type.equals(b.type) || a.type.equals(Type.BOOL) || !(a.symbolic || b.symbolic)) {
            return;
        }
        Planes left = planes(a);
        Planes right = planes(b);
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
            defined[i] = known;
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
        // An equation that fixes a constant moves into the pattern, where it is hardly read.
        boolean fixes = a.type.isInteger()
                && a.cost + b.cost <= 1
                && (a.symbolic ? a.cost == 0 && (!b.symbolic || b.cost == 0) : b.cost == 0);
        for (int test = 0; test < (a.type.isFloat() ? FLOAT_ORDERS.size() : results.length); test++) {
            int which = test;
            int cost = test == 0 && fixes ? -1 : a.cost + b.cost + (test < DISJOINT ? 0 : 1);
            visitor.visit(results[test], defined, cost, () -> condition(which, a, b));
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

    /** A float is sliced by its place in the order of values, and a NaN counts as undefined. */
    private Planes planes(Expr expr) {
        return planes.computeIfAbsent(expr, _ -> {
            Planes sliced = new Planes(batches.length);
            for (int i = 0; i < batches.length; i++) {
                Batch batch = batches[i];
                Type type = batch.widths.resolve(expr.type);
                long[] column = batch.column(expr).clone();
                long known = 0;
                for (int row = 0; row < column.length; row++) {
                    column[row] = type instanceof Type.Fp format && column[row] != Operator.POISON
                            ? rank(format, column[row])
                            : column[row];
                    known |= (column[row] != Operator.POISON ? 1L : 0) << row;
                }
                sliced.bits[i] = transposed(column, type.bits());
                sliced.defined[i] = known;
            }
            return sliced;
        });
    }

    private static long rank(Type.Fp format, long bits) {
        long sign = 1L << (format.bits() - 1);
        long magnitude = bits & (sign - 1);
        return magnitude > format.encode(Double.POSITIVE_INFINITY)
                ? Operator.POISON
                : (bits & sign) == 0 ? sign + magnitude : sign - magnitude;
    }

    /** Eight rows' bytes are packed in a word, and a multiplication gathers one bit of each. */
    private static long[] transposed(long[] column, int width) {
        long[] bits = new long[width];
        for (int low = 0; low < width; low += 8) {
            for (int first = 0; first < column.length; first += 8) {
                long packed = 0;
                for (int row = first; row < Math.min(first + 8, column.length); row++) {
                    packed |= ((column[row] >>> low) & 0xFF) << (8 * (row - first));
                }
                for (int bit = low; bit < Math.min(low + 8, width); bit++) {
                    bits[bit] |=
                            ((((packed >>> (bit - low)) & 0x0101010101010101L) * 0x0102040810204080L) >>> 56) << first;
                }
            }
        }
        return bits;
    }
}
