package dev.foldsmith.learn;

import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The leaves and operators from which a sketch's expressions are built. */
final class Grammar {
    private static final List<Op> INTEGER_OPS = List.of(
            Op.ADD, Op.SUB, Op.AND, Op.OR, Op.XOR, Op.SHL, Op.LSHR, Op.ASHR, Op.MUL, Op.UDIV, Op.SDIV, Op.UMIN, Op.UMAX,
            Op.SMIN, Op.SMAX, Op.UREM, Op.SREM);
    private static final List<Op> FLOAT_OPS = List.of(Op.FADD, Op.FSUB, Op.FMUL, Op.FDIV);

    final List<Expr> leaves = new ArrayList<>();
    final List<Unary> unary = new ArrayList<>();
    final List<Operator> binary = new ArrayList<>();

    /** An operator of one operand, or of two of which one is a fixed literal. */
    record Unary(
            Operator operator,
            @Nullable Expr left,
            @Nullable Expr right) {
        Expr of(Expr operand) {
            return left != null
                    ? Expr.of(operator, 1, left, operand)
                    : right != null ? Expr.of(operator, 1, operand, right) : Expr.of(operator, 1, operand);
        }

        boolean takes(Expr operand) {
            return operator.operands().getFirst().equals(operand.type) && (operand.symbolic || takesFixed(operand));
        }

        /** Of what reads no symbol, only casts and the usual masks and bounds of a width are worth building. */
        private boolean takesFixed(Expr operand) {
            Op op = operator.op();
            boolean less = op == Op.ADD && right != null && right.value() instanceof Literal step && step.is(-1);
            return operand.cost == 0 && (op.form() == Op.Form.CAST || (operand.isWidth() && (less || op == Op.SHL)));
        }
    }

    /**
     * Products and quotients are offered only where the fold has one, or a shift that could stand for one. Rounding is
     * offered where it has whole numbers among its floats.
     */
    Grammar(Sketch sketch) {
        Rule rule = sketch.rule();
        sketch.symbols().stream().filter(Variable::constant).forEach(symbol -> leaves.add(Expr.leaf(symbol)));
        List<Type> types = List.copyOf(rule.instanceWidths().variables());
        boolean divides = rule.pair().instructions().stream()
                .anyMatch(each -> each.op().isDivision() || each.op().multiplies() || each.op() == Op.GETELEMENTPTR);
        boolean rounds = Stream.of(Op.SITOFP, Op.UITOFP, Op.FLOOR, Op.CEIL).anyMatch(rule.pair()::has);
        Set<Type> needed = new HashSet<>();
        Stream.concat(sketch.symbols().stream(), sketch.holes().stream())
                .forEach(variable -> needed.add(variable.type()));
        for (Type type : types) {
            if (type.isFloat()) {
                addFloat(type, rounds);
            } else {
                addInteger(type, types, divides);
            }
            types.stream()
                    .filter(other -> !other.equals(type) && (needed.contains(type) || needed.contains(other)))
                    .forEach(other -> addCasts(type, other, rule.instanceWidths()));
        }
    }

    private void addInteger(Type type, List<Type> types, boolean divides) {
        Expr zero = Expr.leaf(Literal.of(type, 0));
        Expr one = Expr.leaf(Literal.of(type, 1));
        Expr ones = Expr.leaf(Literal.of(type, -1));
        leaves.addAll(List.of(zero, one, ones));
        types.stream()
                .filter(Type::isInteger)
                .forEach(of -> leaves.add(Expr.leaf(new Value.Sized(Value.Sized.Kind.WIDTH, of, type))));
        leaves.add(Expr.leaf(new Value.Sized(Value.Sized.Kind.SMIN, type, type)));
        leaves.add(Expr.leaf(new Value.Sized(Value.Sized.Kind.SMAX, type, type)));
        unary.add(new Unary(Operator.binary(Op.ADD, type), null, one));
        unary.add(new Unary(Operator.binary(Op.ADD, type), null, ones));
        unary.add(new Unary(Operator.binary(Op.SUB, type), zero, null));
        unary.add(new Unary(Operator.binary(Op.XOR, type), null, ones));
        unary.add(new Unary(Operator.binary(Op.SHL, type), one, null));
        unary.add(new Unary(Operator.binary(Op.SHL, type), ones, null));
        unary.add(new Unary(Operator.binary(Op.LSHR, type), ones, null));
        Stream.of(Op.CTTZ, Op.CTLZ, Op.CTPOP, Op.ABS)
                .forEach(op -> unary.add(new Unary(Operator.unary(op, type, type), null, null)));
        INTEGER_OPS.stream()
                .filter(op -> divides || !op.isDivision())
                .forEach(op -> binary.add(Operator.binary(op, type)));
    }

    private void addFloat(Type type, boolean rounds) {
        Stream.of(0.0, 1.0, -1.0, 0.5, Double.POSITIVE_INFINITY)
                .forEach(number -> leaves.add(Expr.leaf(Literal.real(type, number))));
        Stream.concat(Stream.of(Op.FNEG, Op.FABS, Op.FREXP), rounds ? Stream.of(Op.FLOOR, Op.CEIL) : Stream.empty())
                .forEach(op -> unary.add(new Unary(Operator.unary(op, type, type), null, null)));
        FLOAT_OPS.forEach(op -> binary.add(Operator.binary(op, type)));
    }

    private void addCasts(Type from, Type to, Widths instance) {
        boolean widens = instance.resolve(from).bits() < instance.resolve(to).bits();
        List<Op> casts = from.isFloat()
                ? (to.isFloat() ? List.of(widens ? Op.FPEXT : Op.FPTRUNC) : List.of(Op.FPTOSI, Op.FPTOUI))
                : to.isFloat() ? List.of(Op.SITOFP, Op.UITOFP) : widens ? List.of(Op.ZEXT, Op.SEXT) : List.of(Op.TRUNC);

        casts.forEach(op -> unary.add(new Unary(Operator.unary(op, from, to), null, null)));
    }
}
