package dev.foldsmith.semantics;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lowers values that depend on their operands alone, lane by lane, and collects when they are undefined. */
public class Lowering {
    final Environment environment;
    final Terms terms;
    final Map<Value, List<Lane>> values = new HashMap<>();
    final Doubts doubts = new Doubts();

    /** Where a source could have chosen a pointer into an object. That could mend a value, but no more than that. */
    final Doubts valueDoubts = new Doubts();

    /** When the current instruction runs. */
    Term reached;

    final Choices choices;
    final boolean target;

    private Term undefined;

    /** Where the meaning is only approximated, a target does at least what it may, and a source at most. */
    public Lowering(Environment environment, Choices choices, boolean target) {
        this.environment = environment;
        this.terms = environment.terms();
        this.choices = choices;
        this.target = target;
        this.reached = terms.truth(true);
        this.undefined = terms.truth(false);
    }

    /** When what has been lowered so far has undefined behaviour. */
    public Term undefined() {
        return undefined;
    }

    public List<Lane> lanes(Value value) {
        List<Lane> known = values.get(value);
        if (known == null) {
            known = lower(value);
            values.put(value, known);
        }
        return known;
    }

    Lane scalar(Value value) {
        return lanes(value).getFirst();
    }

    private List<Lane> lower(Value value) {
        return switch (value) {
            case Variable variable -> environment.input(variable);
            case Literal literal ->
                List.of(Lane.of(terms.constant(environment.layout().bits(literal.type()), literal.bits()))
                        .into(literal.type() instanceof Type.Ptr ? environment.nullObject() : null));
            case Value.Sized sized -> lanes(sized.resolve());
            case Value.Global global -> List.of(environment.address(global));
            case Value.Aggregate aggregate ->
                aggregate.elements().stream()
                        .flatMap(element -> lanes(element).stream())
                        .toList();
            case Value.Poison _ -> blank(value.type(), true);
            case Value.Undef _ -> {
                doubts.add(
                        "there is an undef constant, which is only approximated", terms.truth(!environment.refutes()));
                yield blank(value.type(), target != environment.refutes());
            }
            case Instruction instruction -> {
                List<List<Lane>> in = new ArrayList<>();
                for (int i = 0; i < instruction.operands().size(); i++) {
                    in.add(argument(instruction, i));
                }
                yield promised(instruction(instruction, in), instruction.type(), instruction.resultAttributes());
            }
        };
    }

    private List<Lane> blank(Type type, boolean poison) {
        return type.leaves().stream()
                .map(leaf -> Lane.of(terms.constant(environment.layout().bits(leaf), 0), terms.truth(poison)))
                .toList();
    }

    /** A broken promise makes a value poison, and poison under noundef is undefined. */
    List<Lane> promised(List<Lane> lanes, Type type, Attributes attributes) {
        if (attributes.equals(Attributes.NONE)) {
            return lanes;
        }
        List<Lane> result = new ArrayList<>();
        List<Type> leaves = type.leaves();
        for (Lane lane : lanes) {
            Term bits = lane.bits();
            Term broken = lane.isAligned(attributes.align())
                    .not()
                    .or(attributes.nonnull() ? bits.isZero() : terms.truth(false));
            if (attributes.range() instanceof Attributes.Range(BigInteger low, BigInteger high)) {
                broken = broken.or(terms.constant(bits.width(), high.subtract(low))
                        .ule(bits.sub(terms.constant(bits.width(), low))));
            }
            if (leaves.get(result.size()) instanceof Type.Fp format) {
                broken = broken.or(new FloatBits(format, bits).isIn(attributes.excludedClasses()));
            }
            Lane checked = lane.poisonedIf(broken);
            if (attributes.isWellDefined()) {
                undefinedIf(checked.poison());
            }
            result.add(attributes.isWellDefined() ? lane.withPoison(terms.truth(false)) : checked);
        }
        return result;
    }

    void undefinedIf(Term condition) {
        undefined = undefined.or(reached.and(condition));
    }

    List<Lane> instruction(Instruction instruction, List<List<Lane>> in) {
        Op op = instruction.op();
        if (op == Op.GETELEMENTPTR) {
            return List.of(address(instruction, in.stream().map(List::getFirst).toList()));
        } else if (op.isReduction()) {

            List<Lane> all = in.stream().flatMap(List::stream).toList();
            return List.of(all.stream()
                    .reduce((a, b) -> lane(instruction, op.base(), List.of(a, b), 0))
                    .orElseThrow());
        } else if (op.isOverflow() || op == Op.FREXP) {
            List<List<Lane>> pairs = IntStream.range(0, in.getFirst().size())
                    .mapToObj(i -> op == Op.FREXP
                            ? split(instruction, in.getFirst().get(i), i)
                            : IntegerOps.withOverflow(
                                    op, in.get(0).get(i), in.get(1).get(i)))
                    .toList();
            return Stream.concat(
                            pairs.stream().map(List::getFirst), pairs.stream().map(List::getLast))
                    .toList();
        } else if (!op.isLaneWise()) {
            return Shapes.lower(instruction, in, environment.layout());
        }
        List<Lane> result = new ArrayList<>();
        for (int i = 0; i < in.getLast().size(); i++) {
            List<Lane> operands = new ArrayList<>(in.size());
            for (List<Lane> operand : in) {
                operands.add(operand.get(operand.size() == 1 ? 0 : i));
            }
            result.add(lane(instruction, op, operands, i));
        }
        return result;
    }

    private List<Lane> split(Instruction frexp, Lane operand, int index) {
        int exponentBits = frexp.type().leaves().getLast().bits();
        return new FloatOps(frexp, scope(frexp, List.of(operand), index)).split(operand, exponentBits);
    }

    /** A slot may lie anywhere, so a target's step out of it may wrap. */
    private Lane address(Instruction step, List<Lane> in) {
        if (NumericPointers.has(step)) {
            Lane moved = Addresses.offset(
                    step,
                    in,
                    (from, to) ->
                            environment.lookUp("out of bounds", 0, from, to).not(),
                    environment);
            return moved.into(environment.objectAt(moved.bits()));
        }
        Lane base = in.getFirst();
        Region object = environment.regionOf(base);
        Lane address = Addresses.offset(
                        step,
                        in,
                        (from, to) -> Addresses.inside(object, from).and(Addresses.inside(object, to)),
                        environment)
                .into(object);
        if (!target
                || step.flags().isEmpty()
                || step.has(Flag.INBOUNDS)
                || object.local().isZeroConstant()) {
            return address;
        }
        Term inside = Addresses.inside(object, base.bits()).and(Addresses.inside(object, address.bits()));
        return address.poisonedIf(
                object.local().and(inside.not()).and(environment.reading("a step out of a stack slot wraps")));
    }

    /** Alive2 skips a range on an intrinsic's argument. */
    private List<Lane> argument(Instruction instruction, int index) {
        Value operand = instruction.operand(index);
        Attributes attributes = instruction.operandAttributes(index);
        if (attributes.range() == null || instruction.op() == Op.CALL) {
            return promised(lanes(operand), operand.type(), attributes);
        }
        Term holds = environment.reading("a range on an intrinsic's argument holds");
        List<Lane> plain = lanes(operand);
        List<Lane> ranged = promised(plain, operand.type(), Attributes.NONE.withRange(attributes.range()));
        return promised(
                IntStream.range(0, plain.size())
                        .mapToObj(i -> ranged.get(i).or(holds, plain.get(i)))
                        .toList(),
                operand.type(),
                attributes.withRange(null));
    }

    /** Each switch here ends in this, so that a new operation cannot take another's meaning. A test lowers every one. */
    static Refusal withoutMeaning(Op op) {
        return Refusal.unsupported(0, op.keyword());
    }

    private Lane lane(Instruction instruction, Op op, List<Lane> in, int index) {
        LaneScope scope = scope(instruction, in, index);
        Lane first = in.getFirst();
        if (op == Op.SELECT) {
            return withFastMath(
                    instruction, in.get(1).or(first.bits(), in.get(2)).poisonedIf(first.poison()), index);
        } else if (op == Op.EXPECT) {
            return first;
        } else if (op == Op.INTTOPTR || op == Op.PTRMASK) {
            Lane address = op == Op.PTRMASK
                    ? Addresses.masked(first, in.get(1), environment)
                    : Lane.of(first.bits().resize(environment.layout().pointerBits()), first.poison());
            return address.into(
                    NumericPointers.has(instruction) ? environment.objectAt(address.bits()) : first.object());
        } else if (op == Op.FREEZE) {
            if (!target && instruction.type().leaves().get(index) instanceof Type.Ptr) {
                valueDoubts.add("the source freezes a poison pointer, which is only approximated", first.poison());
            }
            return first.poison().isZeroConstant()
                    ? first
                    : Lane.of(scope.choose(first.bits().width()))
                            .or(first.poison(), first)
                            .withPoison(terms.truth(false));
        }
        boolean floating = op.takesFloats() || op == Op.SITOFP || op == Op.UITOFP;
        Lane result = floating
                ? new FloatOps(instruction, scope).lower(op, in)
                : integer(new IntegerOps(instruction, scope, terms), op, in);
        Term poison = first.poison();
        for (Lane operand : in) {
            poison = poison.or(operand.poison());
        }
        return result.poisonedIf(poison);
    }

    private Lane integer(IntegerOps ops, Op op, List<Lane> in) {
        return op == Op.ICMP && ops.instruction().operand(0).type().scalar() instanceof Type.Ptr
                ? Addresses.compared(lanes -> ops.lower(op, lanes), in, environment)
                : ops.lower(op, in);
    }

    /** The result of a select, a phi or a call, under its flags. */
    Lane withFastMath(Instruction instruction, Lane lane, int index) {
        return instruction.flags().isEmpty()
                ? lane
                : new FloatOps(instruction, scope(instruction, List.of(lane), index)).withFlags(lane);
    }

    LaneScope scope(Instruction instruction, List<Lane> operands, int lane) {
        return new LaneScope() {
            @Override
            public void undefinedIf(Term condition) {
                Lowering.this.undefinedIf(condition);
            }

            @Override
            public Rounding rounding() {
                return environment.rounding();
            }

            @Override
            public Term choose(int width) {
                boolean floating = instruction.op() != Op.FREEZE && instruction.op() != Op.FREXP && width > 1;
                return choices.choose(new Choices.Site(
                        instruction.op(),
                        instruction.type().scalar(),
                        operands.stream().map(Lane::bits).toList(),
                        width,
                        lane,
                        floating));
            }

            @Override
            public void approximate(String construct) {
                if (target) {
                    throw Refusal.unsupported(0, construct + " in the target");
                }
                doubts.add("there is " + construct + ", which is only approximated", terms.truth(true));
            }

            @Override
            public Term extraPayload(Type.Fp format) {
                Term payload = environment.lookUp("extra NaN of " + format, format.fraction());
                return payload.or(payload.signedMin());
            }

            @Override
            public Term reading(String difference) {
                return environment.reading(difference);
            }
        };
    }
}
