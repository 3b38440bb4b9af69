package dev.foldsmith.analysis;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Facts about host values at one place, from their definitions, their attributes and the conditions known there. A fact
 * holds in every lane of a value that is not poison.
 */
public final class Analysis {
    private static final int DEPTH = 6;
    private static final int PHI_OPERANDS = 4;

    final HostValues values;
    private final List<Value> known;
    private final Map<Value, Bits> integers = new HashMap<>();

    public Analysis(HostValues values, List<Value> known) {
        this.values = values;
        this.known = known;
    }

    /** Whether a condition over host values and literals is true wherever those values are not poison. */
    public boolean holds(Value condition) {
        return Graph.instructions(condition).stream().allMatch(this::isTotal)
                ? bits(condition, DEPTH + 3).isTrue()
                : known.stream().anyMatch(each -> values.same(each, condition));
    }

    /** Whether the instruction is defined, and not poison, on operands that are not poison. */
    boolean isTotal(Instruction instruction) {
        Op op = instruction.op();
        if (!op.isPure()
                || !instruction.attributes().isEmpty()
                || instruction.operands().stream().anyMatch(Analysis::hasHole)) {
            return false;
        }
        return switch (op) {
            case ADD, SUB, MUL ->
                instruction.flags().stream()
                        .noneMatch(flag -> Transfer.mayOverflow(
                                op, flag == Flag.NSW, bits(instruction.operand(0)), bits(instruction.operand(1))));
            case SHL, LSHR, ASHR, SSHL_SAT, USHL_SAT ->
                instruction.flags().isEmpty() && bits(instruction.operand(1)).isBelowWidth();
            case UDIV, UREM, SDIV, SREM ->
                instruction.flags().isEmpty()
                        && values.constant(instruction.operand(1)) instanceof Literal divisor
                        && !divisor.is(0)
                        && !divisor.is(-1);
            case FPTOSI, FPTOUI, EXTRACTELEMENT, INSERTELEMENT, SHUFFLEVECTOR -> false;
            default -> instruction.flags().isEmpty() && !op.isFixedPoint();
        };
    }

    /** Whether running the instruction can be undefined behaviour. */
    public static boolean mayTrap(Instruction instruction) {
        Op op = instruction.op();
        return op.isDivision()
                || op.isFixedPoint()
                || op.hasEffect()
                || op == Op.LOAD
                || instruction.attributes().stream().anyMatch(Attributes::noundef);
    }

    /** Whether a constant is poison or undef, or has such an element. */
    private static boolean hasHole(Value value) {
        return value instanceof Value.Poison
                || value instanceof Value.Undef
                || (value instanceof Value.Aggregate
                        && value.operands().stream().anyMatch(Analysis::hasHole));
    }

    Bits bits(Value integer) {
        return bits(integer, DEPTH);
    }

    private Bits bits(Value value, int depth) {
        int width = value.type().scalar().bits();
        if (value instanceof Literal literal) {
            return Bits.exactly(width, literal.value());
        } else if (value instanceof Value.Aggregate aggregate) {
            return aggregate.elements().stream()
                    .map(element -> bits(element, depth))
                    .reduce(Bits::or)
                    .orElseThrow();
        }
        Bits bits = integers.get(value);
        if (bits == null) {
            bits = depth > 0 && values.definition(value) instanceof Instruction instruction
                    ? computed(instruction, depth - 1)
                    : Bits.any(width);
            Attributes.Range range = promised(value).range();
            if (range != null) {
                bits = bits.and(Bits.within(width, range));
            }
            integers.put(value, bits);
            for (Value condition : known) {
                bits = refined(bits, value, condition, depth);
            }
            integers.put(value, bits);
        }
        return bits;
    }

    /** What attributes or metadata say of a parameter or a result. */
    Attributes promised(Value value) {
        return values.definition(value) instanceof Instruction instruction
                ? instruction.resultAttributes()
                : values.function.parameter(value).orElse(Attributes.NONE);
    }

    private Bits computed(Instruction instruction, int depth) {
        Bits any = Bits.any(instruction.type().scalar().bits());
        List<Value> operands = instruction.operands();
        return switch (instruction.op()) {
            case PHI -> {
                // A condition speaks of this round of a loop, and an incoming value may come from the last.
                Analysis elsewhere = new Analysis(values, List.of());
                yield operands.size() > PHI_OPERANDS
                        ? any
                        : operands.stream()
                                .map(each -> elsewhere.bits(each, Math.min(depth, 2)))
                                .reduce(Bits::or)
                                .orElse(any);
            }
            case IS_FPCLASS -> {
                int classes = classes(operands.getFirst(), depth);
                int tested = instruction.numbers().getFirst();
                yield Bits.truth((classes & tested) != 0, (classes & ~tested) != 0);
            }
            case EXTRACTVALUE ->
                instruction.numbers().equals(List.of(1)) && neverOverflows(operands.getFirst(), depth)
                        ? Bits.truth(false, true)
                        : any;
            case FCMP -> {
                Instruction negated =
                        instruction.withDetail(instruction.relation().negated());
                yield decided(instruction)
                        .orElseGet(() -> Bits.truth(mayCompare(instruction, depth), mayCompare(negated, depth)));
            }
            case ICMP ->
                decided(instruction)
                        .orElseGet(() -> operands.getFirst().type().scalar().isInteger()
                                ? transferred(instruction, depth)
                                : comparedWithNull(instruction));
            case AND ->
                clearsOnlyBit(instruction, depth)
                        ? Bits.exactly(any.width(), BigInteger.ZERO)
                        : transferred(instruction, depth).sparseIf(isolatesBit(instruction));
            default ->
                instruction.op().isLaneWise()
                                && instruction.op().isPure()
                                && operands.stream()
                                        .allMatch(each -> each.type().scalar().isInteger())
                        ? transferred(instruction, depth)
                        : any;
        };
    }

    private Bits transferred(Instruction instruction, int depth) {
        Stream<Bits> operands = instruction.operands().stream().map(operand -> bits(operand, depth));
        return Transfer.of(instruction, operands.toList());
    }

    private Bits comparedWithNull(Instruction comparison) {
        boolean differ = Forms.of(comparison).stream()
                .anyMatch(form -> form.operand(1) instanceof Literal
                        && promised(form.operand(0)).nonnull());
        return Bits.truth(
                !differ || comparison.relation() != Relation.EQ, !differ || comparison.relation() != Relation.NE);
    }

    /** {@code x & -x}. */
    private boolean isolatesBit(Instruction and) {
        return Forms.of(and).stream()
                .anyMatch(form -> values.definition(form.operand(1)) instanceof Instruction negation
                        && negation.op() == Op.SUB
                        && negation.operand(0) instanceof Literal zero
                        && zero.is(0)
                        && negation.operand(1).equals(form.operand(0))
                        && new Promises(this).isNeverUndef(form.operand(0)));
    }

    /** {@code x & (x - 1)} in a condition, where at most one bit of x is set. */
    private boolean clearsOnlyBit(Instruction and, int depth) {
        return Forms.of(and).stream()
                .anyMatch(form -> form.operand(1) instanceof Instruction less
                        && (less.op() == Op.ADD || less.op() == Op.SUB)
                        && less.operand(1) instanceof Literal step
                        && step.is(less.op() == Op.ADD ? -1 : 1)
                        && less.operand(0).equals(form.operand(0))
                        && bits(form.operand(0), depth).sparse());
    }

    private boolean neverOverflows(Value pair, int depth) {
        if (!(values.definition(pair) instanceof Instruction call) || !call.op().isOverflow()) {
            return false;
        }

        return !Transfer.mayOverflow(
                call.op().base(), call.op().isSigned(), bits(call.operand(0), depth), bits(call.operand(1), depth));
    }

    /** The result of a comparison, where a known one of the same operands settles it. */
    private Optional<Bits> decided(Instruction comparison) {
        for (Value condition : known) {
            if (values.definition(condition) instanceof Instruction given && given.op() == comparison.op()) {
                for (Instruction form : Forms.of(given)) {
                    boolean yes = implies(form.relation(), comparison.relation());
                    if ((yes || implies(form.relation(), comparison.relation().negated()))
                            && values.sameUnlessPoison(form.operand(0), comparison.operand(0))
                            && values.sameUnlessPoison(form.operand(1), comparison.operand(1))) {
                        return Optional.of(Bits.truth(yes, !yes));
                    }
                }
            }
        }
        return Optional.empty();
    }

    private static boolean implies(Relation given, Relation wanted) {
        return (given.isSigned() == wanted.isSigned()
                        || given.less() == given.greater()
                        || wanted.less() == wanted.greater())
                && given.hasOutcomesWithin(wanted);
    }

    private Bits refined(Bits bits, Value value, Value condition, int depth) {
        if (values.sameUnlessPoison(condition, value)) {
            return Bits.truth(true, false);
        }
        if (!(values.definition(condition) instanceof Instruction given)) {
            return bits;
        } else if (given.op() == Op.XOR && given.operands().equals(List.of(value, Literal.TRUE))) {
            return Bits.truth(false, true);
        } else if (given.op() == Op.TRUNC && given.operand(0).equals(value)) {
            return bits.withBits(BigInteger.ZERO, BigInteger.ONE);
        }
        for (Instruction form : given.op() == Op.ICMP ? Forms.of(given) : List.<Instruction>of()) {
            if (values.sameUnlessPoison(form.operand(0), value)) {
                bits = bits.given(form.relation(), bits(form.operand(1), Math.max(0, depth - 2)));
            } else if (values.definition(form.operand(0)) instanceof Instruction left
                    && left.operands().contains(value)
                    && left.type().equals(value.type())
                    && values.constant(form.operand(1)) instanceof Literal right) {
                bits = through(bits, left, value, form.relation(), right);
            }
        }
        return bits;
    }

    /** What {@code left relation right} says of an operand of {@code left}. */
    private Bits through(Bits bits, Instruction left, Value value, Relation relation, Literal right) {
        int width = bits.width();
        Bits result = Bits.any(width).given(relation, bits(right));
        if (left.op() == Op.CTPOP) {
            return bits.sparseIf(result.umax().compareTo(BigInteger.ONE) <= 0).nonZeroIf(result.isTrue());
        }
        if (left.operands().size() != 2
                || !(left.operand(1 - left.operands().indexOf(value)) instanceof Literal other)) {
            return bits;
        }
        BigInteger constant = other.bits();
        boolean signed = relation.isSigned();
        return switch (left.op()) {
            case AND -> {
                Bits masked = Bits.any(width)
                        .withBits(constant.not(), BigInteger.ZERO)
                        .given(relation, bits(right));
                boolean onlyBit = masked.isTrue() && constant.bitCount() == 1;
                yield bits.withBits(masked.zeros().and(constant), onlyBit ? constant : masked.ones())
                        .nonZeroIf(masked.isTrue());
            }
            case OR -> bits.withBits(result.zeros(), result.ones().andNot(constant));
            case ADD ->
                bits.and(Bits.wrapping(
                        width,
                        result.min(signed).subtract(constant),
                        result.max(signed).subtract(constant)));
            default -> bits;
        };
    }

    private boolean mayCompare(Instruction comparison, int depth) {
        for (Instruction form : Forms.of(comparison)) {
            if ((classes(form.operand(0), depth) & allowedBy(form)) == 0) {
                return false;
            }
        }
        return comparison.relation() != Relation.FUNO
                || ((classes(comparison.operand(0), depth) | classes(comparison.operand(1), depth)) & FloatClasses.NAN)
                        != 0;
    }

    /** The classes that the left operand may have where the comparison is true. */
    private static int allowedBy(Instruction comparison) {
        return comparison.operand(1) instanceof Literal right
                ? FloatClasses.compared(comparison.relation(), right.real(), (Type.Fp) right.type())
                : comparison.relation().unordered() ? FloatClasses.ALL : ~FloatClasses.NAN;
    }

    int classes(Value real) {
        return classes(real, DEPTH);
    }

    private int classes(Value value, int depth) {
        if (value instanceof Literal literal) {
            return FloatClasses.of(literal);
        } else if (value instanceof Value.Aggregate aggregate) {
            return aggregate.elements().stream().mapToInt(this::classes).reduce(0, (a, b) -> a | b);
        }
        int classes = FloatClasses.ALL & ~promised(value).excludedClasses();
        if (depth > 0 && values.definition(value) instanceof Instruction instruction) {
            classes &= FloatClasses.of(instruction, index -> classes(instruction.operand(index), depth - 1));
        }
        for (Value condition : known) {
            if (values.definition(condition) instanceof Instruction test
                    && (test.op() == Op.FCMP || test.op() == Op.IS_FPCLASS)) {
                for (Instruction form : Forms.of(test)) {
                    int allowed = test.op() == Op.FCMP
                            ? allowedBy(form)
                            : test.numbers().getFirst();
                    if (form.operand(0).equals(value)) {
                        classes &= allowed;
                    } else if (values.definition(form.operand(0)) instanceof Instruction size
                            && size.op() == Op.FABS
                            && size.flags().isEmpty()
                            && size.operand(0).equals(value)) {
                        classes &= FloatClasses.eitherSign(allowed & ~FloatClasses.NEGATIVE);
                    }
                }
            }
        }
        return classes;
    }
}
