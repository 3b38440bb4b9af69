package dev.foldsmith.rule;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The conditions on integer constants that InstCombine has a word for. In a rule each is plain IR, so a word is only a way
 * to write, read and recognize that IR.
 */
public enum ConditionWord {
    NEGATED_POWER_OF_TWO("isNegatedPowerOf2", 1),
    POWER_OF_TWO("isPowerOf2", 1),
    POWER_OF_TWO_OR_ZERO("isPowerOf2OrZero", 1),
    /** Ones above zeros. */
    NEGATED_POWER_OF_TWO_OR_ZERO("isNegatedPowerOf2OrZero", 1),
    /** Zeros above ones. */
    MASK_OR_ZERO("isMaskOrZero", 1),
    /** The ones lie side by side. */
    SHIFTED_MASK_OR_ZERO("isShiftedMaskOrZero", 1),
    /** Each bit of the first is in the second. */
    SUBSET("isSubsetOf", 2),
    /** The second divides the first. Neither this nor its denial holds where the second is zero. */
    UNSIGNED_MULTIPLE("isUnsignedMultipleOf", 2),
    /** The same for signed numbers. Neither holds for SMIN and -1. */
    SIGNED_MULTIPLE("isSignedMultipleOf", 2),
    /** It survives a truncation to a narrower type. */
    FITS_UNSIGNED("fitsUnsigned", 1),
    FITS_SIGNED("fitsSigned", 1);

    private final String spelling;
    private final int arity;

    /**
     * A word, said of some constants.
     *
     * @param type the narrower type where the word {@link #takesType takes one}, and else that of the operands
     * @param negated whether the condition denies it. Neither holds where an operand is poison.
     */
    public record Use(ConditionWord word, List<Value> operands, Type type, boolean negated) {}

    ConditionWord(String spelling, int arity) {
        this.spelling = spelling;
        this.arity = arity;
    }

    public String spelling() {
        return spelling;
    }

    public int arity() {
        return arity;
    }

    public boolean takesType() {
        return this == FITS_UNSIGNED || this == FITS_SIGNED;
    }

    /** The condition as IR. */
    public Instruction of(List<Value> operands, Type type) {
        Value a = operands.getFirst();
        Value b = operands.getLast();
        Literal zero = Literal.of(a.type(), 0);
        Literal one = Literal.of(a.type(), 1);
        Value negation = Instruction.of(Op.SUB, zero, a);
        return switch (this) {
            case NEGATED_POWER_OF_TWO -> equal(Instruction.of(Op.CTPOP, negation), one);
            case POWER_OF_TWO -> equal(Instruction.of(Op.CTPOP, a), one);
            case POWER_OF_TWO_OR_ZERO -> Instruction.compare(Relation.ULE, Instruction.of(Op.CTPOP, a), one);
            case NEGATED_POWER_OF_TWO_OR_ZERO -> equal(Instruction.of(Op.AND, negation, a), negation);
            case MASK_OR_ZERO -> equal(Instruction.of(Op.AND, Instruction.of(Op.ADD, a, one), a), zero);
            case SHIFTED_MASK_OR_ZERO ->
                equal(Instruction.of(Op.AND, Instruction.of(Op.ADD, a, Instruction.of(Op.AND, a, negation)), a), zero);
            case SUBSET -> equal(Instruction.of(Op.AND, a, b), a);
            case UNSIGNED_MULTIPLE -> equal(Instruction.of(Op.UREM, a, b), zero);
            case SIGNED_MULTIPLE -> equal(Instruction.of(Op.SREM, a, b), zero);
            case FITS_UNSIGNED -> equal(Instruction.cast(Op.ZEXT, Instruction.cast(Op.TRUNC, a, type), a.type()), a);
            case FITS_SIGNED ->
                !a.isConstant() && type instanceof Type.Var
                        ? bounded(a, type)
                        : equal(Instruction.cast(Op.SEXT, Instruction.cast(Op.TRUNC, a, type), a.type()), a);
        };
    }

    /** Of a value, an analysis can supply two bounds, and no equation. */
    private static Instruction bounded(Value value, Type narrow) {
        Value least = new Value.Sized(Value.Sized.Kind.SMIN, narrow, narrow);
        return Instruction.of(
                Op.AND,
                Instruction.compare(Relation.SGE, value, Instruction.cast(Op.SEXT, least, value.type())),
                Instruction.compare(Relation.SLT, value, Instruction.cast(Op.ZEXT, least, value.type())));
    }

    /** That a value fits in a narrower type, where these are the two bounds that say so. */
    static Optional<Use> inBounds(Value low, Value high) {
        if (low instanceof Instruction test
                && test.op() == Op.ICMP
                && !test.isConstant()
                && test.operand(1) instanceof Instruction cast
                && cast.op() == Op.SEXT
                && cast.operand(0).type() instanceof Type.Var narrow) {
            Instruction both = bounded(test.operand(0), narrow);
            if (isSame(both.operand(0), low) && isSame(both.operand(1), high)) {
                return Optional.of(new Use(FITS_SIGNED, List.of(test.operand(0)), narrow, false));
            }
        }
        return Optional.empty();
    }

    private static Instruction equal(Value left, Value right) {
        return Instruction.compare(Relation.EQ, left, right);
    }

    /** The word that a condition on constants spells out, in whichever order its commutative operands stand. */
    public static Optional<Use> in(Value condition) {
        if (!(condition instanceof Instruction test
                && test.op() == Op.ICMP
                && test.isConstant()
                && test.flags().isEmpty()
                && test.operand(0).type().isInteger())) {
            return Optional.empty();
        }
        Type type = test.operand(0).type();
        for (ConditionWord word : values()) {
            List<Value> holes = List.<Value>of(Variable.symbol("a", type), Variable.symbol("b", type))
                    .subList(0, word.arity);
            Type narrow = !word.takesType()
                    ? type
                    : test.operands().stream()
                            .filter(side ->
                                    side instanceof Instruction cast && (cast.op() == Op.ZEXT || cast.op() == Op.SEXT))
                            .map(cast -> ((Instruction) cast).operand(0).type())
                            .findFirst()
                            .orElse(type);
            Instruction pattern = word.of(holes, narrow);
            boolean negated = test.relation() != pattern.relation();
            Optional<Map<Value, Value>> match = matches(
                            pattern, negated ? test.withDetail(test.relation().negated()) : test, Map.of())
                    .findFirst();
            if (match.isPresent()) {
                return Optional.of(
                        new Use(word, holes.stream().map(match.get()::get).toList(), narrow, negated));
            }
        }
        return Optional.empty();
    }

    /** Each way to extend a binding of the pattern's variables so that it spells the value. */
    private static Stream<Map<Value, Value>> matches(Value pattern, Value value, Map<Value, Value> bound) {
        if (pattern instanceof Variable) {
            Map<Value, Value> extended = new HashMap<>(bound);
            Value earlier = extended.putIfAbsent(pattern, value);
            return earlier == null || isSame(earlier, value) ? Stream.of(extended) : Stream.empty();
        }
        if (!(pattern instanceof Instruction wanted && value instanceof Instruction found)) {
            return pattern.equals(value) ? Stream.of(bound) : Stream.empty();
        }
        if (!wanted.isLike(found) || !found.flags().isEmpty()) {
            return Stream.empty();
        }
        boolean commutes = wanted.op().isCommutative() || wanted.detail() == Relation.EQ;
        return (commutes ? Stream.of(found.operands(), found.operands().reversed()) : Stream.of(found.operands()))
                .flatMap(in -> matches(wanted.operand(0), in.getFirst(), bound)
                        .flatMap(first ->
                                in.size() == 1 ? Stream.of(first) : matches(wanted.operand(1), in.getLast(), first)));
    }

    private static boolean isSame(Value one, Value other) {
        return one.equals(other)
                || (one instanceof Instruction a
                        && other instanceof Instruction b
                        && a.isLike(b)
                        && IntStream.range(0, a.operands().size()).allMatch(i -> isSame(a.operand(i), b.operand(i))));
    }
}
