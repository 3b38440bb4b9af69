package dev.foldsmith.parametric;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Lowers one side of a rule, or one condition, to words, and collects when it is undefined. */
final class Run {
    private final Inputs inputs;
    private final Words words;
    private final UnaryOperator<Word> choices;
    private final Map<Value, List<Lane>> values = new HashMap<>();
    private Word undefined;

    /** A scalar, or a member of an overflow intrinsic's result. Under poison its bits mean nothing. */
    record Lane(Word bits, Word poison) {}

    /** The choices give what a freeze of some bits returns where those are poison. */
    Run(Inputs inputs, UnaryOperator<Word> choices) {
        this.inputs = inputs;
        this.words = inputs.words();
        this.choices = choices;
        this.undefined = words.truth(false);
    }

    /** When what has been lowered so far has undefined behaviour. */
    Word undefined() {
        return undefined;
    }

    /** What the function returns. */
    List<Lane> execute(Function function) {
        Value result = function.result()
                .filter(_ -> function.instructions().getLast().op() == Op.RET)
                .orElseThrow(() -> new OutOfReach("control flow"));
        for (Parameter parameter : function.parameters()) {
            values.put(parameter.variable(), promised(lower(parameter.variable()), parameter.attributes()));
        }
        function.instructions().forEach(this::lanes);
        return promised(lanes(result), function.returnAttributes());
    }

    List<Lane> lanes(Value value) {
        List<Lane> known = values.get(value);
        if (known == null) {
            known = lower(value);
            values.put(value, known);
        }
        return known;
    }

    private List<Lane> lower(Value value) {
        return switch (value) {
            case Variable variable -> List.of(inputs.lane(variable));
            case Literal literal -> defined(words.literal(inputs.width(literal.type()), literal.value()));
            case Value.Sized sized -> defined(sized(sized));
            case Value.Poison(Type type) ->
                List.of(new Lane(words.number(inputs.width(type), Linear.ZERO), words.truth(true)));
            case Value.Undef _, Value.Aggregate _, Value.Global _ ->
                throw new OutOfReach("a constant of " + value.type());
            case Instruction instruction -> {
                inputs.requireWellTyped(instruction);
                List<List<Lane>> in = new ArrayList<>();
                for (int i = 0; i < instruction.operands().size(); i++) {
                    in.add(promised(lanes(instruction.operand(i)), instruction.operandAttributes(i)));
                }
                yield promised(instruction(instruction, in), instruction.resultAttributes());
            }
        };
    }

    private List<Lane> defined(Word bits) {
        return List.of(new Lane(bits, words.truth(false)));
    }

    private Word sized(Value.Sized sized) {
        Linear of = inputs.width(sized.of());
        Word one = words.number(inputs.width(sized.type()), Linear.ONE);
        return switch (sized.kind()) {
            case WIDTH -> words.number(one.width(), of);
            case SMIN -> one.shl(of.plus(-1));
            case SMAX -> one.like(-1).shl(of.plus(-1)).not();
        };
    }

    private List<Lane> promised(List<Lane> lanes, Attributes attributes) {
        if (attributes.equals(Attributes.NOUNDEF)) {
            lanes.forEach(lane -> undefinedIf(lane.poison));
        } else if (!attributes.equals(Attributes.NONE)) {
            throw new OutOfReach("an attribute other than noundef");
        }
        return lanes;
    }

    private void undefinedIf(Word condition) {
        undefined = undefined.or(condition);
    }

    private List<Lane> instruction(Instruction instruction, List<List<Lane>> in) {
        if (instruction.op() == Op.RET) {
            return List.of();
        } else if (instruction.op() == Op.EXTRACTVALUE && instruction.numbers().size() == 1) {
            return List.of(in.getFirst().get(instruction.numbers().getFirst()));
        } else if (in.isEmpty() || in.stream().anyMatch(operand -> operand.size() != 1)) {
            throw new OutOfReach(instruction.toString());
        }
        List<Lane> scalars = in.stream().map(List::getFirst).toList();
        Lane first = scalars.getFirst();
        return switch (instruction.op()) {
            case ASSUME -> {
                undefinedIf(first.poison.or(first.bits.not()));
                yield List.of();
            }
            case EXPECT -> List.of(first);
            case SELECT ->
                List.of(new Lane(
                        first.bits.ite(scalars.get(1).bits, scalars.get(2).bits),
                        first.poison.or(first.bits.ite(scalars.get(1).poison, scalars.get(2).poison))));
            case FREEZE ->
                first.poison.is(0) ? List.of(first) : defined(first.poison.ite(choices.apply(first.bits), first.bits));
            default -> arithmetic(instruction, scalars);
        };
    }

    private List<Lane> arithmetic(Instruction instruction, List<Lane> in) {
        Op op = instruction.op();
        Operations meaning =
                new Operations(instruction, in.stream().map(Lane::bits).toList());
        Word bits = meaning.bits(op.isOverflow() ? in.getFirst().bits.width() : inputs.width(instruction.type()));
        Word poison = in.stream().map(Lane::poison).reduce(meaning.poison(bits), Word::or);
        if (op.isDivision()) {
            Lane dividend = in.get(0);
            Lane divisor = in.get(1);
            undefinedIf(divisor.poison.or(divisor.bits.isZero()));
            if (op.isSigned()) {
                undefinedIf(divisor.bits.eq(bits.like(-1)).and(dividend.poison.or(dividend.bits.eq(bits.signedMin()))));
            }
        }
        return op.isOverflow()
                ? List.of(new Lane(bits, poison), new Lane(meaning.overflows(op.isSigned()), poison))
                : List.of(new Lane(bits, poison));
    }
}
