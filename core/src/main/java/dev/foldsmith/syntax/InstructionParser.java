package dev.foldsmith.syntax;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Typing;
import dev.foldsmith.ir.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads one instruction, from its opcode to the end of its metadata. Local operands are variables. */
public final class InstructionParser {
    private static final Map<String, Op> OPCODES = new HashMap<>();
    private static final Map<String, Flag> FLAGS = new HashMap<>();

    static {
        Arrays.stream(Op.values())
                .filter(op -> op.form() != Op.Form.INTRINSIC && op != Op.CARRY)
                .forEach(op -> OPCODES.put(op.keyword(), op));
        EnumSet.complementOf(EnumSet.of(Flag.EDGE)).forEach(flag -> FLAGS.put(flag.keyword(), flag));
    }

    private final Cursor in;
    private final Declarations module;
    private final OperandParser operands;
    private final AttributeParser attributes;
    private final MetadataParser metadata;

    /** The operation that an opcode names, if it is understood. An intrinsic's opcode is that of a call. */
    public static @Nullable Op operation(String opcode) {
        return OPCODES.get(opcode);
    }

    /** The operation of an intrinsic, by its whole name, if it is understood. */
    public static Optional<Op> intrinsic(String callee) {
        return CallParser.knownIntrinsic(callee);
    }

    /** A reader of a host's instructions. */
    public InstructionParser(Cursor in, Declarations module) {
        this(in, module, false);
    }

    /** In a function that is read whole, more is understood than {@code apply} could match in a host. */
    InstructionParser(Cursor in, Declarations module, boolean inFunction) {
        this.in = in;
        this.module = module;
        this.operands =
                new OperandParser(in, module, inFunction ? OperandParser.Place.FUNCTION : OperandParser.Place.PLAIN);
        this.attributes = new AttributeParser(in, module);
        this.metadata = new MetadataParser(in, module, attributes, inFunction);
    }

    /** The instruction. A {@code getelementptr} with several variable indices comes back as a chain of them. */
    public Instruction instruction() {
        int line = in.peek().line();
        boolean tail = in.accept("tail");
        in.accept("notail");
        String word = in.take(Token.Kind.WORD, "an instruction");
        Op op = OPCODES.get(word);
        if (op == null) {
            throw Keywords.FOREIGN_INSTRUCTIONS.contains(word)
                    ? in.unsupported("the instruction " + word)
                    : in.malformed("unknown instruction '" + word + "'");
        }
        Set<Flag> flags = flags(in);
        Instruction parsed = op == Op.CALL ? new CallParser(in, module, operands).call(tail) : body(op, flags);
        flags.addAll(parsed.flags());
        Instruction instruction = parsed.withFlags(flags);
        Attributes attached = attributes.fitted(metadata.attributes(), instruction.type());
        if (!attached.equals(Attributes.NONE)) {
            if (op != Op.LOAD
                    && op != Op.CALL
                    && !attached.withOthers(List.of()).equals(Attributes.NONE)) {
                throw in.malformed("!range, !nonnull and !noundef belong on a load or a call");
            }
            List<Attributes> all = new ArrayList<>(List.of(attributes.both(instruction.resultAttributes(), attached)));
            instruction.attributes().stream().skip(1).forEach(all::add);
            instruction = instruction.withAttributes(all);
        }
        Typing.problem(instruction).ifPresent(problem -> {
            throw Refusal.malformed(line, problem);
        });
        return instruction;
    }

    static Set<Flag> flags(Cursor in) {
        Set<Flag> flags = EnumSet.noneOf(Flag.class);
        while (in.at(Token.Kind.WORD)) {
            if (in.accept("fast")) {
                flags.addAll(Flag.FAST_MATH);
            } else if (FLAGS.containsKey(in.peek().text())) {
                flags.add(FLAGS.get(in.next().text()));
            } else if (in.accept("volatile") || in.accept("atomic")) {
                throw in.unsupported("a volatile or atomic access");
            } else {
                break;
            }
        }
        return flags;
    }

    private Instruction body(Op op, Set<Flag> flags) {
        return switch (op) {
            case FNEG, FREEZE -> Instruction.of(op, operands.typedValue());
            case ICMP, FCMP -> {
                Relation relation = relation(op);
                Value left = operands.typedValue();
                yield Instruction.compare(relation, left, second(left));
            }
            case SELECT -> Instruction.of(op, operands.typedValue(), next(), next());
            case EXTRACTELEMENT -> {
                Value vector = operands.typedValue();
                yield Instruction.of(op, vector.type().scalar(), Detail.NONE, vector, next());
            }
            case INSERTELEMENT -> {
                Value vector = operands.typedValue();
                yield Instruction.of(op, vector.type(), Detail.NONE, vector, next(), next());
            }
            case SHUFFLEVECTOR -> shuffle();
            case EXTRACTVALUE, INSERTVALUE -> member(op);
            case GETELEMENTPTR -> new AddressParser(in, module, operands).address(flags);
            case LOAD -> {
                Type type = operands.valueType();
                Value pointer = next();
                yield Instruction.of(op, type, alignment(type), pointer);
            }
            case STORE -> {
                Value value = operands.typedValue();
                Value pointer = next();
                yield Instruction.of(op, Type.VOID, alignment(value.type()), value, pointer);
            }
            case ALLOCA -> slot();
            case PHI -> phi();
            case BR ->
                in.peek().is("label")
                        ? labelled(op, Type.VOID, List.of(), List.of(label()))
                        : labelled(op, Type.VOID, List.of(operands.typedValue()), List.of(nextLabel(), nextLabel()));
            case SWITCH -> cases();
            case RET ->
                in.accept("void")
                        ? Instruction.of(op, Type.VOID, Detail.NONE)
                        : Instruction.of(op, Type.VOID, Detail.NONE, operands.typedValue());
            case UNREACHABLE -> Instruction.of(op, Type.VOID, Detail.NONE);
            default -> {
                Value first = operands.typedValue();
                if (op.form() == Op.Form.BINARY) {
                    yield Instruction.of(op, first, second(first));
                }
                in.expect("to");
                yield Instruction.cast(op, first, operands.valueType());
            }
        };
    }

    private Instruction slot() {
        Type type = operands.type();
        BigInteger size = BigInteger.valueOf(module.dataLayout().size(type));
        if (in.peek().is(",") && OperandParser.startsType(in.peek(1))) {
            if (!(next() instanceof Literal count)
                    || !count.type().isInteger()
                    || size.multiply(count.bits()).bitLength() >= Integer.SIZE) {
                throw in.unsupported("an alloca whose element count is no small constant");
            }
            size = size.multiply(count.bits());
        }
        return Instruction.of(Op.ALLOCA, Type.PTR, alignment(type), Literal.of(Type.I64, size));
    }

    private Value next() {
        in.expect(",");
        return operands.typedValue();
    }

    private Value second(Value first) {
        in.expect(",");
        return operands.value(first.type());
    }

    private Relation relation(Op op) {
        for (Relation relation : Relation.values()) {
            if (relation.isFloat() == (op == Op.FCMP) && in.accept(relation.keyword())) {
                return relation;
            }
        }
        throw in.expected("a predicate");
    }

    private Detail alignment(Type type) {
        if (in.peek().is(",") && in.peek(1).is("align")) {
            in.next();
            in.next();
            return Detail.of(attributes.alignment());
        }
        return Detail.of((int) module.dataLayout().alignment(type));
    }

    private Instruction shuffle() {
        Value left = operands.typedValue();
        Value right = next();
        Value mask = next();
        if (!(mask.type() instanceof Type.Vector shape)
                || !Graph.variables(mask).isEmpty()) {
            throw in.malformed("a shuffle's mask must be a constant vector");
        }
        int lanes = shape.lanes();
        List<Integer> picks = IntStream.range(0, lanes)
                .mapToObj(lane ->
                        mask.operands().isEmpty() ? mask : mask.operands().get(lane))
                .map(pick -> pick instanceof Literal literal ? literal.value().intValue() & Integer.MAX_VALUE : -1)
                .toList();
        Type type = new Type.Vector(lanes, left.type().scalar());
        return Instruction.of(Op.SHUFFLEVECTOR, type, MaskParser.detail(in, picks), left, right);
    }

    private Instruction member(Op op) {
        Value aggregate = operands.typedValue();
        Value inserted = op == Op.INSERTVALUE ? next() : null;
        List<Integer> path = new ArrayList<>();
        Type type = aggregate.type();
        do {
            in.expect(",");
            long index = in.natural();
            type = switch (type) {
                case Type.Struct struct
                when index < struct.fields().size() -> struct.fields().get((int) index);
                case Type.Array array when index < array.length() -> array.element();
                default -> throw in.malformed(type + " has no member " + index);
            };
            path.add((int) index);
        } while (in.peek().is(",") && in.peek(1).kind() == Token.Kind.NUMBER);
        if (inserted != null && !inserted.type().equals(type)) {
            throw in.malformed("insertvalue needs a value of type " + type);
        }
        return inserted == null
                ? Instruction.of(op, type, new Detail.Numbers(path), aggregate)
                : Instruction.of(op, aggregate.type(), new Detail.Numbers(path), aggregate, inserted);
    }

    private Instruction phi() {
        Type type = operands.valueType();
        List<Value> values = new ArrayList<>();
        List<String> labels = new ArrayList<>();
        do {
            in.expect("[");
            values.add(operands.value(type));
            in.expect(",");
            labels.add(in.take(Token.Kind.LOCAL, "a label"));
            in.expect("]");
        } while (in.peek(1).is("[") && in.accept(","));
        return labelled(Op.PHI, type, values, labels);
    }

    private Instruction cases() {
        List<Value> values = new ArrayList<>(List.of(operands.typedValue()));
        List<String> labels = new ArrayList<>(List.of(nextLabel()));
        in.expect("[");
        while (!in.accept("]")) {
            values.add(operands.typedValue());
            labels.add(nextLabel());
        }
        if (values.stream().skip(1).distinct().count() < values.size() - 1) {
            throw in.malformed("a switch has one case twice");
        }
        return labelled(Op.SWITCH, Type.VOID, values, labels);
    }

    private String nextLabel() {
        in.expect(",");
        return label();
    }

    private String label() {
        in.expect("label");
        return in.take(Token.Kind.LOCAL, "a label");
    }

    private static Instruction labelled(Op op, Type type, List<Value> values, List<String> labels) {
        return new Instruction(op, type, values, Set.of(), new Detail.Names(labels), List.of());
    }
}
