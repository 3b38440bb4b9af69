package dev.foldsmith.export;

import static dev.foldsmith.export.Expression.call;
import static dev.foldsmith.export.Expression.operator;
import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Infix;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Arithmetic on constants as {@code APInt} and {@code APFloat} expressions, guarded against poison. */
final class ConstantCode {
    private static final Map<Op, String> COUNTS =
            Map.of(Op.CTPOP, "popcount", Op.CTLZ, "countl_zero", Op.CTTZ, "countr_zero");

    private final Fold fold;
    private final Names names;
    private final FloatCode floats;

    /** The symbolic constants that have a value so far, and whether each is held through a pointer. */
    private final Map<Variable, Boolean> bound = new HashMap<>();

    ConstantCode(Fold fold, Names names) {
        this.fold = fold;
        this.names = names;
        this.floats = new FloatCode(names, this);
        for (Instruction node : fold.source.instructions(
                each -> !each.isConstant() && !each.op().hasEffect())) {
            new Matchers(fold, names)
                    .operands(node).stream()
                            .flatMap(each ->
                                    each instanceof Value.Aggregate ? each.operands().stream() : Stream.of(each))
                            .forEach(operand -> {
                                if (operand instanceof Variable symbol && symbol.constant()) {
                                    bound.put(symbol, true);
                                }
                            });
        }
    }

    boolean isBound(Variable symbol) {
        return bound.containsKey(symbol);
    }

    void bindLocally(Variable symbol) {
        bound.put(symbol, false);
    }

    /** An {@code APInt} or an {@code APFloat}, also for an {@code i1}. */
    Expression number(Value value) {
        return switch (value) {
            case Variable symbol
            when isBound(symbol) -> Expression.of((bound.getOrDefault(symbol, false) ? "*" : "") + names.of(symbol));
            case Literal literal -> literal.type().isFloat() ? floats.literal(literal) : integer(literal);
            case Value.Sized sized -> sized(sized);
            case Instruction instruction
            when isTest(instruction) -> call("APInt", Expression.of("1"), truth(instruction));
            case Instruction instruction ->
                FloatCode.handles(instruction)
                        ? floats.number(instruction)
                        : flagged(instruction, arithmetic(instruction));
            default -> throw Fold.lacking("the constant " + Infix.print(value) + ", to which no match gives a value");
        };
    }

    private static boolean isTest(Instruction instruction) {
        return switch (instruction.op()) {
            case ICMP, FCMP, IS_FPCLASS -> true;
            case EXTRACTVALUE, AND, OR, XOR ->
                instruction.type().equals(Type.BOOL) && instruction.flags().isEmpty();
            default -> false;
        };
    }

    /** A {@code bool}. */
    Expression truth(Value value) {
        if (value instanceof Literal literal) {
            return Expression.of(literal.is(0) ? "false" : "true");
        }
        if (!(value instanceof Instruction test) || !isTest(test)) {
            return number(value).method("isOne");
        }
        return switch (test.op()) {
            case AND -> Expression.all(List.of(truth(test.operand(0)), truth(test.operand(1))));
            case OR -> Expression.any(List.of(truth(test.operand(0)), truth(test.operand(1))));
            case XOR ->
                test.operand(1).equals(Literal.TRUE)
                        ? truth(test.operand(0)).not()
                        : operator("%s != %s", truth(test.operand(0)), truth(test.operand(1)));
            case ICMP -> flagged(test, new ComparisonCode(fold, names, this).of(test));
            case EXTRACTVALUE -> {
                Instruction pair = overflowing(test);
                yield fits(pair.op().base(), pair.op().isSigned(), pair).not();
            }
            default -> floats.truth(test);
        };
    }

    private static Instruction overflowing(Instruction extraction) {
        if (extraction.operand(0) instanceof Instruction pair
                && pair.op().isOverflow()
                && !pair.operand(0).type().equals(Type.BOOL)) {
            return pair;
        }
        throw Fold.lacking("the constant " + Infix.print(extraction));
    }

    /** A literal, a width or a count of bits as a plain C++ number, where it is the same at each width that the fold meets. */
    Optional<Expression> small(Value value, boolean signed) {
        if (value instanceof Literal literal
                && literal.type().isInteger()
                && literal.value().signum() >= 0
                && literal.value().bitLength() + (signed ? 1 : 0)
                        <= Math.min(WidthCode.narrowest(fold, literal.type()), Integer.SIZE - 1)) {
            return Optional.of(Expression.of(literal.value().toString()));
        } else if (signed) {
            return Optional.empty();
        } else if (value instanceof Value.Sized sized
                && sized.kind() == Value.Sized.Kind.WIDTH
                && sized.of().equals(sized.type())) {
            return Optional.of(Names.width(sized.of()));
        } else if (value instanceof Instruction last
                && (last.op() == Op.ADD || last.op() == Op.SUB)
                && last.flags().isEmpty()
                && last.operand(0) instanceof Value.Sized
                && Matchers.isLiteral(last.operand(1), last.op() == Op.ADD ? -1 : 1)) {
            return small(last.operand(0), false).map(width -> operator("%s - 1", width));
        } else if (value instanceof Instruction count && COUNTS.containsKey(count.op())) {
            return Optional.of(flagged(count, number(count.operand(0)).method(requireNonNull(COUNTS.get(count.op())))));
        }
        return Optional.empty();
    }

    private Expression integer(Literal literal) {
        Expression width = Names.width(literal.type());
        BigInteger value = literal.value();
        if (value.signum() == 0 || value.equals(BigInteger.ONE.negate())) {
            return call(value.signum() == 0 ? "APInt::getZero" : "APInt::getAllOnes", width);
        }
        return small(literal, false)
                .map(number -> call("APInt", width, number))
                .orElseGet(() -> value.bitLength() < Integer.SIZE
                        ? call(
                                        "APInt",
                                        Expression.of("32"),
                                        Expression.of(value.toString()),
                                        Expression.of("/*isSigned=*/true"))
                                .method("sextOrTrunc", width)
                        : Expression.of("APInt(" + (value.abs().bitLength() + 1) + ", \"" + value + "\", 10)")
                                .method("sextOrTrunc", width));
    }

    private static Expression sized(Value.Sized sized) {
        Expression of = Names.width(sized.of());
        Expression value = switch (sized.kind()) {
            case WIDTH -> call("APInt", of, of);
            case SMIN -> call("APInt::getSignedMinValue", of);
            case SMAX -> call("APInt::getSignedMaxValue", of);
        };
        return sized.of().equals(sized.type()) ? value : value.method("zextOrTrunc", Names.width(sized.type()));
    }

    private Expression arithmetic(Instruction instruction) {
        Op op = instruction.op();
        if (op == Op.EXTRACTVALUE) {
            Instruction pair = overflowing(instruction);
            return arithmetic(Instruction.of(pair.op().base(), pair.operand(0), pair.operand(1)));
        } else if (op == Op.SELECT) {
            return choice(instruction);
        }
        Expression a = number(instruction.operand(0));
        Expression b = number(instruction.operands().getLast());
        Expression width = Names.width(instruction.type());
        return switch (op) {
            case ADD ->
                instruction.operand(1) instanceof Literal step && step.value().bitLength() < Integer.SIZE - 1
                        ? operator(
                                step.value().signum() < 0
                                        ? "%s - " + step.value().negate()
                                        : "%s + " + step.value(),
                                a)
                        : operator("%s + %s", a, b);
            case SUB ->
                instruction.operand(0) instanceof Literal zero && zero.is(0)
                        ? operator("-%s", b)
                        : operator(
                                "%s - %s", a, Matchers.isLiteral(instruction.operand(1), 1) ? Expression.of("1") : b);
            case MUL -> operator("%s * %s", a, b);
            case AND -> operator("%s & %s", a, b);
            case OR -> operator("%s | %s", a, b);
            case XOR ->
                instruction.operand(1) instanceof Literal ones && ones.is(-1)
                        ? operator("~%s", a)
                        : operator("%s ^ %s", a, b);
            case UDIV, UREM ->
                a.method(op.keyword(), b).given(b.method("isZero").not());
            case SDIV, SREM ->
                a.method(op.keyword(), b)
                        .given(b.method("isZero").not())
                        .given(Expression.all(List.of(a.method("isMinSignedValue"), b.method("isAllOnes")))
                                .not());
            case SHL, LSHR, ASHR, SSHL_SAT, USHL_SAT ->
                instruction.operand(1) instanceof Literal amount
                                && amount.value().signum() >= 0
                                && amount.value()
                                                .compareTo(BigInteger.valueOf(WidthCode.narrowest(fold, amount.type())))
                                        < 0
                        ? a.method(
                                op.keyword().replace('.', '_'),
                                Expression.of(amount.value().toString()))
                        : a.method(op.keyword().replace('.', '_'), b).given(b.method("ult", width));
            case SADD_SAT, UADD_SAT, SSUB_SAT, USUB_SAT -> a.method(op.keyword().replace('.', '_'), b);
            case SMIN, SMAX, UMIN, UMAX -> call("APIntOps::" + op.keyword(), a, b);
            case FSHL, FSHR -> call("APIntOps::" + op.keyword(), a, number(instruction.operand(1)), b);
            case TRUNC, ZEXT, SEXT -> a.method(op.keyword(), width);
            case ABS -> a.method("abs");
            case BSWAP -> a.method("byteSwap");
            case BITREVERSE -> a.method("reverseBits");
            case CTPOP, CTLZ, CTTZ -> call("APInt", width, a.method(requireNonNull(COUNTS.get(op))));
            default -> throw Fold.lacking(op.keyword() + " on constants");
        };
    }

    /** Only the arm that is taken must be defined. */
    Expression choice(Instruction select) {
        Expression test = truth(select.operand(0));
        Expression yes = number(select.operand(1));
        Expression no = number(select.operand(2));
        Expression chosen = operator("%s ? %s : %s", test, yes.unguarded(), no.unguarded());
        return yes.guards().isEmpty() && no.guards().isEmpty()
                ? chosen
                : chosen.given(
                        operator("%s ? %s : %s", test, Expression.all(yes.guards()), Expression.all(no.guards())));
    }

    private Expression flagged(Instruction instruction, Expression value) {
        if (!instruction.attributes().isEmpty()) {
            throw Fold.lacking("an attribute on a constant");
        }
        Expression guarded = value;
        for (Flag flag : instruction.flags()) {
            guarded = guarded.given(keeps(instruction, flag, value));
        }
        return guarded;
    }

    private Expression keeps(Instruction instruction, Flag flag, Expression result) {
        Op op = instruction.op();
        Expression a = number(instruction.operand(0));
        Expression b = number(instruction.operands().getLast());
        boolean signed = flag == Flag.NSW;
        return switch (flag) {
            case NUW, NSW ->
                switch (op) {
                    case TRUNC -> a.method(signed ? "isSignedIntN" : "isIntN", Names.width(instruction.type()));
                    case SHL -> operator("%s == %s", result.method(signed ? "ashr" : "lshr", b), a);
                    default -> fits(op, signed, instruction);
                };
            case EXACT ->
                operator("%s == %s", op.isDivision() ? operator("%s * %s", result, b) : result.method("shl", b), a);
            case DISJOINT -> a.method("intersects", b).not();
            case NNEG -> a.method("isNonNegative");
            case SAMESIGN -> operator("%s == %s", a.method("isNegative"), b.method("isNegative"));
            case EDGE -> a.method(op == Op.ABS ? "isMinSignedValue" : "isZero").not();
            default -> throw Fold.lacking("the flag " + flag.keyword() + " on constants");
        };
    }

    /** Whether an addition, subtraction or multiplication of the instruction's operands doesn't overflow. */
    private Expression fits(Op op, boolean signed, Instruction instruction) {
        if (op == Op.SUB && !signed) {
            return number(instruction.operand(0)).method("uge", number(instruction.operand(1)));
        }
        String method = (signed ? "s" : "u") + op.keyword();
        String lambda = """
                [](const APInt &A, const APInt &B) {
                  bool Overflow;
                  (void)A.%s_ov(B, Overflow);
                  return Overflow;
                }""".formatted(method);
        return names.helper(
                        (signed ? "S" : "U") + Names.opcode(op) + "Overflows",
                        lambda,
                        number(instruction.operand(0)),
                        number(instruction.operand(1)))
                .not();
    }

    /** A {@code Constant *}. */
    Expression constant(Value value) {
        Expression type = Expression.of(names.type(value.type()));
        if (value instanceof Value.Poison) {
            return call("PoisonValue::get", type);
        } else if (value instanceof Value.Aggregate vector && vector.type() instanceof Type.Vector) {
            return vector.isSplat()
                    ? scalarOrSplat(type, vector.elements().getFirst())
                    : operator(
                            "ConstantVector::get({"
                                    + String.join(
                                            ", ",
                                            Collections.nCopies(
                                                    vector.elements().size(), "%s")) + "})",
                            vector.elements().stream().map(this::constant).toArray(Expression[]::new));
        }
        return scalarOrSplat(type, value);
    }

    private Expression scalarOrSplat(Expression type, Value value) {
        if (value instanceof Value.Poison) {
            return call("PoisonValue::get", type);
        } else if (value instanceof Literal literal && literal.type().equals(Type.BOOL)) {
            return truthValue(type, !literal.is(0));
        } else if (value instanceof Literal literal && literal.value().signum() == 0) {
            return call("Constant::getNullValue", type);
        } else if (Matchers.isLiteral(value, -1)) {
            return call("Constant::getAllOnesValue", type);
        } else if (value.type().equals(Type.BOOL)) {
            return call("ConstantInt::getBool", type, truth(value));
        }
        return value.type().isFloat()
                ? call("ConstantFP::get", type, number(value))
                : call("ConstantInt::get", type, small(value, false).orElseGet(() -> number(value)));
    }

    /** Conjugate members give opposite results, and can say so by their predicate. */
    private Expression truthValue(Expression type, boolean value) {
        List<Expression> ways = new ArrayList<>();
        names.selectors(Selector.Kind.CONJUNCTION)
                .forEach((name, selector) ->
                        ways.add(Expression.of((selector.value().equals(String.valueOf(value)) ? "" : "!") + name)));
        names.selectors(Selector.Kind.PREDICATE).forEach((name, selector) -> {
            Relation own = selector.node().relation();
            ways.add(operator(name + " == " + Names.predicate(value ? own : own.negated())));
        });
        return names.shared(
                call(value ? "ConstantInt::getTrue" : "ConstantInt::getFalse", type),
                ways.stream()
                        .map(way -> call("ConstantInt::getBool", type, way))
                        .toList());
    }
}
