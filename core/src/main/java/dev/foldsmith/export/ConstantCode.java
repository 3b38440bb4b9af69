package dev.foldsmith.export;

import static dev.foldsmith.export.Expression.call;
import static dev.foldsmith.export.Expression.operator;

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
import java.util.HashMap;
import java.util.Map;

/** Arithmetic on constants as {@code APInt} and {@code APFloat} expressions, guarded against poison. */
final class ConstantCode {
    private final Fold fold;
    private final Names names;
    private final FloatCode floats;

    /** The symbolic constants that have a value so far, and whether each is held through a pointer. */
    private final Map<Variable, Boolean> bound = new HashMap<>();

    ConstantCode(Fold fold, Names names) {
        this.fold = fold;
        this.names = names;
        this.floats = new FloatCode(names, this);
        Fold.running(fold.source.instructions())
                .forEach(node -> node.operands().forEach(operand -> {
                    if (operand instanceof Variable symbol && symbol.constant()) {
                        bound.put(symbol, true);
                    }
                }));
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
            case AND -> operator("%s && %s", truth(test.operand(0)), truth(test.operand(1)));
            case OR -> operator("%s || %s", truth(test.operand(0)), truth(test.operand(1)));
            case XOR ->
                test.operand(1).equals(Literal.TRUE)
                        ? truth(test.operand(0)).not()
                        : operator("%s != %s", truth(test.operand(0)), truth(test.operand(1)));
            case ICMP -> flagged(test, comparison(test));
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

    private Expression comparison(Instruction test) {
        Relation relation = test.relation();
        if (relation.less() != relation.greater()) {
            return number(test.operand(0)).method(relation.keyword(), number(test.operand(1)));
        }
        Value left = test.operand(0);
        Value right = test.operand(1);
        Expression equal =
                right instanceof Literal one && one.is(1) && left instanceof Instruction count && count.op() == Op.CTPOP
                        ? number(count.operand(0)).method("isPowerOf2")
                        : right instanceof Literal zero && zero.is(0)
                                ? number(left).method("isZero")
                                : operator("%s == %s", number(left), number(right));
        return relation.equal() ? equal : equal.not();
    }

    private Expression integer(Literal literal) {
        Expression width = Names.width(literal.type());
        BigInteger value = literal.value();
        int narrowest = PredicateCode.narrowest(fold.rule, literal.type());
        if (value.signum() == 0 || value.equals(BigInteger.ONE.negate())) {
            return call(value.signum() == 0 ? "APInt::getZero" : "APInt::getAllOnes", width);
        } else if (value.signum() > 0 && value.bitLength() <= Math.min(narrowest, Integer.SIZE - 1)) {
            return call("APInt", width, Expression.of(value.toString()));
        }
        return Expression.of("APInt(" + (value.abs().bitLength() + 1) + ", \"" + value + "\", 10)")
                .method("sextOrTrunc", width);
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
                instruction.operand(1) instanceof Literal step && (step.is(1) || step.is(-1))
                        ? operator(step.is(1) ? "%s + 1" : "%s - 1", a)
                        : operator("%s + %s", a, b);
            case SUB ->
                instruction.operand(0) instanceof Literal zero && zero.is(0)
                        ? operator("-%s", b)
                        : operator("%s - %s", a, b);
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
                        .given(operator("%s && %s", a.method("isMinSignedValue"), b.method("isAllOnes"))
                                .not());
            case SHL, LSHR, ASHR, SSHL_SAT, USHL_SAT ->
                a.method(op.keyword().replace('.', '_'), b).given(b.method("ult", width));
            case SADD_SAT, UADD_SAT, SSUB_SAT, USUB_SAT -> a.method(op.keyword().replace('.', '_'), b);
            case SMIN, SMAX, UMIN, UMAX -> call("APIntOps::" + op.keyword(), a, b);
            case FSHL, FSHR -> call("APIntOps::" + op.keyword(), a, number(instruction.operand(1)), b);
            case TRUNC, ZEXT, SEXT -> a.method(op.keyword(), width);
            case ABS -> a.method("abs");
            case BSWAP -> a.method("byteSwap");
            case BITREVERSE -> a.method("reverseBits");
            case CTPOP -> call("APInt", width, a.method("popcount"));
            case CTLZ -> call("APInt", width, a.method("countl_zero"));
            case CTTZ -> call("APInt", width, a.method("countr_zero"));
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
}
