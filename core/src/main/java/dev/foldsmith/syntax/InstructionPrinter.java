package dev.foldsmith.syntax;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.OpenMask;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Prints one instruction as LLVM does. The caller names variables, instructions and labels. */
public final class InstructionPrinter {
    private final java.util.function.Function<Value, String> names;
    private final UnaryOperator<String> labels;

    /** Both functions give a name without sigil or quotes. */
    public InstructionPrinter(java.util.function.Function<Value, String> names, UnaryOperator<String> labels) {
        this.names = names;
        this.labels = labels;
    }

    /** The name in quotes where LLVM needs them. */
    public static String quote(String name) {
        boolean plain = !name.isEmpty() && name.chars().allMatch(Lexer::isNamePart);
        return plain && (!Character.isDigit(name.charAt(0)) || name.chars().allMatch(Character::isDigit))
                ? name
                : '"' + name + '"';
    }

    /** Everything after the {@code =}. */
    public String instruction(Instruction instruction) {
        Op op = instruction.op();
        if (op == Op.CALL || op.form() == Op.Form.INTRINSIC) {
            return call(instruction);
        }
        return (op.keyword() + flags(instruction) + " " + body(instruction)).strip();
    }

    private String body(Instruction instruction) {
        List<Value> in = instruction.operands();
        String all = in.stream().map(this::typed).collect(joining(", "));
        return switch (instruction.op()) {
            case ICMP, FCMP -> instruction.relation().keyword() + " " + typed(in.get(0)) + ", " + value(in.get(1));
            case SHUFFLEVECTOR ->
                all + ", " + typed(mask(instruction.numbers()))
                        + (instruction.detail() instanceof OpenMask open ? " open " + open : "");
            case EXTRACTVALUE, INSERTVALUE ->
                all + instruction.numbers().stream().map(index -> ", " + index).collect(joining());
            case GETELEMENTPTR -> bytes(in.get(2)) + ", " + typed(in.get(0)) + ", " + typed(in.get(1));
            case LOAD -> instruction.type() + ", " + all + alignment(instruction) + metadata(instruction);
            case STORE -> all + alignment(instruction) + aliasing(instruction);
            case ALLOCA -> bytes(in.getFirst()) + alignment(instruction);
            case PHI ->
                IntStream.range(0, in.size())
                        .mapToObj(i -> "[ " + value(in.get(i)) + ", " + label(instruction, i) + " ]")
                        .collect(joining(", ", instruction.type() + " ", ""));
            case BR ->
                in.isEmpty()
                        ? "label " + label(instruction, 0)
                        : edge(instruction, 0) + ", label " + label(instruction, 1);
            case SWITCH ->
                IntStream.range(1, in.size())
                        .mapToObj(i -> "    " + edge(instruction, i) + "\n")
                        .collect(joining("", edge(instruction, 0) + " [\n", "  ]"));
            case RET -> in.isEmpty() ? "void" : all;
            default ->
                switch (instruction.op().form()) {
                    case BINARY -> typed(in.get(0)) + ", " + value(in.get(1));
                    case CAST -> all + " to " + instruction.type();
                    default -> all;
                };
        };
    }

    private String edge(Instruction branch, int index) {
        return typed(branch.operand(index)) + ", label " + label(branch, index);
    }

    private String label(Instruction instruction, int index) {
        return "%" + quote(labels.apply(instruction.names().get(index)));
    }

    private static String flags(Instruction instruction) {
        return instruction.flags().stream()
                .filter(flag -> flag != Flag.EDGE)
                .map(flag -> " " + flag.keyword())
                .collect(joining());
    }

    private static String alignment(Instruction instruction) {
        return ", align " + instruction.numbers().getFirst();
    }

    private String bytes(Value size) {
        return size instanceof Literal literal
                ? (literal.is(1) ? "i8" : "[" + literal.value() + " x i8]")
                : "bytes(" + typed(size) + ")";
    }

    private static Value mask(List<Integer> lanes) {
        return new Value.Aggregate(
                new Type.Vector(lanes.size(), Type.I32),
                lanes.stream()
                        .<Value>map(lane -> lane < 0 ? new Value.Poison(Type.I32) : Literal.of(Type.I32, lane))
                        .toList());
    }

    private static String metadata(Instruction load) {
        Attributes promised = load.resultAttributes();
        Attributes.Range range = promised.range();
        Type type = load.type().scalar();
        return (range == null ? "" : ", !range !{%s %s, %s %s}".formatted(type, range.low(), type, range.high()))
                + (promised.nonnull() ? ", !nonnull !{}" : "")
                + (promised.noundef() ? ", !noundef !{}" : "")
                + aliasing(load);
    }

    private static String aliasing(Instruction access) {
        return access.resultAttributes()
                .texts(Annotation.Kind.ALIASING)
                .map(MetadataParser::print)
                .collect(joining());
    }

    /** The attributes, each followed by a space. What is no attribute of a value in LLVM's syntax is left out. */
    public static String attributes(Attributes attributes, Type type) {
        Attributes.Range range = attributes.range();
        return (attributes.noundef() ? "noundef " : "")
                + (range == null ? "" : "range(%s %s, %s) ".formatted(type.scalar(), range.low(), range.high()))
                + (attributes.excludedClasses() == 0 ? "" : "nofpclass(" + attributes.excludedClasses() + ") ")
                + (attributes.nonnull() ? "nonnull " : "")
                + (attributes.align() == 1 ? "" : "align " + attributes.align() + " ")
                + (attributes.dereferenceable() == 0 ? "" : "dereferenceable(" + attributes.dereferenceable() + ") ")
                + before(attributes, Annotation.Kind.PASSING)
                + before(attributes, Annotation.Kind.VALUE);
    }

    private static String before(Attributes attributes, Annotation.Kind kind) {
        return attributes.texts(kind).map(text -> text + " ").collect(joining());
    }

    /** The attributes of a function or a call as a whole, each after a space. */
    static String behaviour(Attributes result) {
        return result.texts(Annotation.Kind.FUNCTION).map(text -> " " + text).collect(joining());
    }

    private String call(Instruction call) {
        List<Value> arguments = arguments(call);
        String list = IntStream.range(0, arguments.size())
                .mapToObj(i -> arguments.get(i).type() + " "
                        + attributes(call.operandAttributes(i), arguments.get(i).type()) + value(arguments.get(i)))
                .collect(joining(", ", "(", ")"));
        Attributes result = call.resultAttributes();
        return before(result, Annotation.Kind.MARKER) + "call" + flags(call) + " "
                + before(result, Annotation.Kind.CONVENTION)
                + attributes(result, call.type()) + call.type() + " " + before(result, Annotation.Kind.VARIADIC)
                + (call.isIndirectCall() ? value(call.operands().getLast()) : "@" + quote(callee(call))) + list
                + behaviour(result.keeping(each -> !isOnlyDeclared(each)))
                + aliasing(call);
    }

    private static boolean isOnlyDeclared(Annotation attribute) {
        return attribute.name().equals("speculatable");
    }

    private static List<Value> arguments(Instruction call) {
        List<Value> arguments = new ArrayList<>(call.operands());
        if (call.isIndirectCall()) {
            arguments.removeLast();
        } else if (call.op().allowedFlags().contains(Flag.EDGE) || (call.op().writesMemory() && call.op() != Op.CALL)) {
            arguments.add(call.has(Flag.EDGE) ? Literal.TRUE : Literal.FALSE);
        } else if (call.op() == Op.IS_FPCLASS || call.op().isFixedPoint()) {
            arguments.add(Literal.of(Type.I32, call.numbers().getFirst()));
        }
        return arguments;
    }

    /** The name of the function that a call or an intrinsic refers to. */
    public static String callee(Instruction call) {
        if (call.op() == Op.CALL) {
            return call.names().getFirst();
        } else if (call.op().needsBmi2()) {
            return "llvm." + call.op().keyword() + "." + call.type().bits();
        }
        List<Type> in = call.operands().stream().map(Value::type).toList();
        List<Type> overloads = switch (call.op()) {
            case ASSUME -> List.of();
            case SCMP, UCMP, FPTOSI_SAT, FPTOUI_SAT -> List.of(call.type(), in.getFirst());
            case LDEXP, MEMCPY, MEMMOVE, PTRMASK -> in;
            case FREXP -> ((Type.Struct) call.type()).fields();
            case MEMSET -> List.of(in.get(0), in.get(2));
            default -> List.of(call.op().isReduction() ? in.getLast() : in.getFirst());
        };
        return "llvm." + call.op().keyword()
                + overloads.stream().map(type -> "." + suffix(type)).collect(joining());
    }

    /** The declaration that a call or an intrinsic needs. */
    public static Optional<String> declaration(Instruction call) {
        if (call.op() == Op.CALL ? call.isIndirectCall() : call.op().form() != Op.Form.INTRINSIC) {
            return Optional.empty();
        }
        List<Value> arguments = arguments(call);
        Attributes result = call.resultAttributes();
        String parameters = result.texts(Annotation.Kind.VARIADIC)
                .findFirst()
                .orElseGet(() -> IntStream.range(0, arguments.size())
                        .mapToObj(i -> (arguments.get(i).type() + " "
                                        + before(call.operandAttributes(i), Annotation.Kind.PASSING))
                                .strip())
                        .collect(joining(", ", "(", ")")));
        return Optional.of(
                "declare " + before(result, Annotation.Kind.CONVENTION) + before(result, Annotation.Kind.PASSING)
                        + call.type() + " @" + quote(callee(call)) + parameters
                        + behaviour(result.keeping(InstructionPrinter::isOnlyDeclared)));
    }

    private static String suffix(Type type) {
        return switch (type) {
            case Type.Vector vector -> "v" + vector.lanes() + suffix(vector.element());
            case Type.Fp fp -> (fp.equals(Type.BFLOAT) ? "bf" : "f") + fp.bits();
            case Type.Ptr _ -> "p0";
            default -> type.toString();
        };
    }

    public String typed(Value value) {
        return value.type() + " " + value(value);
    }

    public String value(Value value) {
        return switch (value) {
            case Variable _, Instruction _ -> "%" + quote(names.apply(value));
            case Literal literal -> literal(literal);
            case Value.Poison _ -> "poison";
            case Value.Undef _ -> "undef";
            case Value.Global global -> "@" + quote(global.name());
            case Value.Sized sized -> sized.kind().name().toLowerCase(Locale.ROOT) + "(" + sized.of() + ")";
            case Value.Aggregate aggregate -> {
                String elements = aggregate.elements().stream().map(this::typed).collect(joining(", "));
                yield switch (aggregate.type()) {
                    case Type.Vector _ ->
                        aggregate.isSplat()
                                ? "splat (" + typed(aggregate.elements().getFirst()) + ")"
                                : "<" + elements + ">";
                    case Type.Struct struct -> struct.packed() ? "<{ " + elements + " }>" : "{ " + elements + " }";
                    default -> "[" + elements + "]";
                };
            }
        };
    }

    public static String literal(Literal literal) {
        Type type = literal.type();
        if (type.equals(Type.BOOL)) {
            return literal.is(0) ? "false" : "true";
        } else if (type.equals(Type.PTR)) {
            return "null";
        } else if (!type.isFloat()) {
            return literal.value().toString();
        }
        double number = literal.real();
        if (Double.isFinite(number)
                && new BigDecimal(number).precision() <= 9
                && Math.abs(number) < 1e7
                && (number == 0 || Math.abs(number) >= 1e-3)) {
            return Double.toString(number);
        } else if (type.equals(Type.HALF) || type.equals(Type.BFLOAT)) {
            return "0x%s%04X".formatted(type.equals(Type.HALF) ? "H" : "R", literal.bits());
        }
        return "0x%016X".formatted(literal.value().longValue());
    }
}
