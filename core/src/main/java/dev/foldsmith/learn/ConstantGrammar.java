package dev.foldsmith.learn;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Rule;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The grammar of a rule's constant expressions: its symbols, widths and usual literals, under arithmetic and casts. */
final class ConstantGrammar extends Grammar {
    private static final List<Op> INTEGER_OPS = List.of(
            Op.ADD, Op.SUB, Op.AND, Op.OR, Op.XOR, Op.SHL, Op.LSHR, Op.ASHR, Op.MUL, Op.UDIV, Op.SDIV, Op.UMIN, Op.UMAX,
            Op.SMIN, Op.SMAX, Op.UREM, Op.SREM);
    private static final List<Op> FLOAT_OPS = List.of(Op.FADD, Op.FSUB, Op.FMUL, Op.FDIV);
    private static final Set<Op> TAKING_A_WIDTH = EnumSet.of(Op.ADD, Op.UREM, Op.SHL, Op.LSHR, Op.ASHR);

    /**
     * Products and quotients are offered only where the fold has one, or a shift that could stand for one. Rounding is
     * offered where it has whole numbers among its floats.
     */
    ConstantGrammar(Sketch sketch) {
        super(2);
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

            types.stream()
                    .filter(other -> !other.equals(type) && (needed.contains(type) || needed.contains(other)))
                    .flatMap(other -> Operator.casts(type, other, rule.instanceWidths()))
                    .forEach(this::add);
        }
        // Of equal expressions the first is kept, and a cast reads best.
        for (Type type : types) {
            if (type.isFloat()) {
                addFloat(type, rounds);
            } else {
                addInteger(type, types, divides);
            }
        }
        rule.source().instructions(each -> each.op() == Op.SWITCH).forEach(each -> addLabels(each, sketch));
    }

    /** Where a switch's labels stay literal, its range ends at one, and the target's constants may stay literal too. */
    private void addLabels(Instruction choice, Sketch sketch) {
        Type type = choice.operand(0).type();
        choice.operands().stream()
                .flatMap(label -> label instanceof Literal literal ? Stream.of(literal.value()) : Stream.empty())
                .max(Comparator.naturalOrder())
                .filter(last -> last.compareTo(BigInteger.ONE) > 0)
                .ifPresent(last -> {
                    Stream.of(last, last.add(BigInteger.ONE))
                            .forEach(bound -> leaves.add(Expr.leaf(Literal.of(type, bound))));
                    sketch.holes().forEach(hole -> leaves.add(Expr.leaf(sketch.reported(hole))));
                });
    }

    /** The grammar over one concrete integer type, with further literals. */
    ConstantGrammar(List<Variable> symbols, Type type, List<Long> literals) {
        super(2);
        symbols.forEach(symbol -> leaves.add(Expr.leaf(symbol)));
        addInteger(type, List.of(), false);
        literals.forEach(literal -> leaves.add(Expr.leaf(Literal.of(type, literal))));
    }

    /** Of what reads no symbol, only casts and the usual masks and bounds of a width are worth building. */
    @Override
    boolean admits(Unary production, Expr operand) {
        if (operand.symbolic || operand.cost > 0) {
            return super.admits(production, operand);
        }
        Op op = production.operator().op();
        boolean less = op == Op.ADD
                && production.right() != null
                && production.right().value() instanceof Literal by
                && by.is(-1);
        return production.operator().takes(operand)
                && (op.form() == Op.Form.CAST || (operand.isWidth() && (less || op == Op.SHL)));
    }

    /** Of a commutative operator, the dearer operand comes first. A width is a count of bits, not a pattern of them. */
    @Override
    boolean admits(Operator operator, Expr left, Expr right) {
        Op op = operator.op();
        if (op.isCommutative() && left.cost < right.cost) {
            return false;
        } else if (left.isWidth() || right.isWidth()) {
            return op == Op.SUB || (left.symbolic && TAKING_A_WIDTH.contains(op));
        }
        return super.admits(operator, left, right);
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
        Stream.of(Op.CTTZ, Op.CTLZ, Op.CTPOP, Op.ABS).forEach(op -> add(Operator.unary(op, type, type)));
        INTEGER_OPS.stream().filter(op -> divides || !op.isDivision()).forEach(op -> add(Operator.binary(op, type)));
    }

    private void addFloat(Type type, boolean rounds) {
        Stream.of(0.0, 1.0, -1.0, 0.5, Double.POSITIVE_INFINITY)
                .forEach(number -> leaves.add(Expr.leaf(Literal.real(type, number))));
        Stream.concat(Stream.of(Op.FNEG, Op.FABS, Op.FREXP), rounds ? Stream.of(Op.FLOOR, Op.CEIL) : Stream.empty())
                .forEach(op -> add(Operator.unary(op, type, type)));
        FLOAT_OPS.forEach(op -> add(Operator.binary(op, type)));
    }
}
