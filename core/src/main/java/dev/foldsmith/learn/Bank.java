package dev.foldsmith.learn;

import dev.foldsmith.ir.Op;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Expressions in order of cost, of which no two agree on all rows of some batches. */
final class Bank {
    private static final Set<Op> TAKING_A_WIDTH = EnumSet.of(Op.ADD, Op.UREM, Op.SHL, Op.LSHR, Op.ASHR);

    private final Grammar grammar;
    private final List<Expr> given = new ArrayList<>();
    private final List<Batch> batches;
    private final Map<Long, Expr> known = new HashMap<>();
    private final List<List<Expr>> levels = new ArrayList<>();
    /** The expressions that the fold itself suggests, whatever they cost. */
    final List<Expr> suggested = new ArrayList<>();

    /** The given expressions are as cheap to build on as a leaf with one operator. */
    Bank(Grammar grammar, List<Batch> batches, List<Expr> given) {
        this.grammar = grammar;
        this.batches = batches;
        levels.add(new ArrayList<>());
        grammar.leaves.forEach(leaf -> add(leaf, levels.getFirst()));
        level(1);
        given.forEach(expr -> this.given.add(add(expr.costing(1), levels.get(1))));
    }

    boolean isGiven(Expr expr) {
        return given.contains(expr);
    }

    /** The expressions of one cost. */
    List<Expr> level(int cost) {
        while (levels.size() <= cost) {
            List<Expr> next = new ArrayList<>();
            for (int left = 0; left <= levels.size() - 2; left++) {
                combine(levels.get(left), levels.get(levels.size() - 2 - left), next);
            }
            for (Grammar.Unary unary : grammar.unary) {
                levels.getLast().stream().filter(unary::takes).forEach(operand -> add(unary.of(operand), next));
            }
            levels.add(next);
        }
        return levels.get(cost);
    }

    private void combine(List<Expr> lefts, List<Expr> rights, List<Expr> into) {
        for (Operator operator : grammar.binary) {
            for (int i = 0; i < lefts.size(); i++) {
                Expr left = lefts.get(i);
                for (int j = (operator.op().isCommutative() && lefts == rights) ? i : 0;
                        j < rights.size() && left.type.equals(operator.type());
                        j++) {
                    Expr right = rights.get(j);
                    if (right.type.equals(left.type) && isWorthwhile(operator, left, right)) {
                        add(Expr.of(operator, 2, left, right), into);
                    }
                }
            }
        }
    }

    /** Of a commutative operator, one order is tried. A width is a count of bits, and literals alone make nothing. */
    static boolean isWorthwhile(Operator operator, Expr left, Expr right) {
        Op op = operator.op();
        if (op.isCommutative() && left.cost < right.cost) {
            return false;
        } else if (left.isWidth() || right.isWidth()) {
            return op == Op.SUB || (left.symbolic && TAKING_A_WIDTH.contains(op));
        }
        return left.symbolic || right.symbolic;
    }

    /** Adds an expression and its parts, each replaced by a known one that agrees with it, which simplifies it. */
    Expr suggest(Expr expr) {
        if (expr.operator == null) {
            return add(expr, suggested);
        }
        Expr[] operands = expr.operands.stream().map(this::suggest).toArray(Expr[]::new);
        return add(Expr.of(expr.operator, Math.min(2, operands.length), operands), suggested);
    }

    private Expr add(Expr expr, List<Expr> into) {
        long[][] columns = new long[batches.size()][];
        long hash = expr.type.hashCode();
        boolean defined = false;
        for (int i = 0; i < columns.length; i++) {
            columns[i] = batches.get(i).compute(expr);
            long sum = 0;
            for (long value : columns[i]) {
                sum = sum * 1_000_003 + value;
                defined |= value != Operator.POISON;
            }
            hash = (hash ^ sum ^ (hash >>> 31)) * 0x9E3779B97F4A7C15L;
        }
        Expr same = known.get(hash);
        if (same != null && (same.cost <= expr.cost || into == suggested)) {
            return same;
        } else if (defined) {
            known.put(hash, expr);
            into.add(expr);
            for (int i = 0; i < columns.length; i++) {
                batches.get(i).remember(expr, columns[i]);
            }
        }
        return expr;
    }
}
