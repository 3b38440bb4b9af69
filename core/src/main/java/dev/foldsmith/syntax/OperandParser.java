package dev.foldsmith.syntax;

import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Typing;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads types and operands. A local name comes back as a variable, which the caller links to its definition. */
public final class OperandParser {
    private static final Set<String> FOREIGN_TYPES =
            Set.of("x86_fp80", "fp128", "ppc_fp128", "x86_amx", "token", "metadata", "label", "target", "opaque");
    private static final Map<String, Type> SIMPLE_TYPES = Stream.<Type>of(
                    Type.HALF, Type.BFLOAT, Type.FLOAT, Type.DOUBLE, Type.PTR, Type.VOID)
            .collect(Collectors.toMap(Type::toString, type -> type));
    private static final Pattern NUMBERED_TYPE = Pattern.compile("i\\d{1,9}|(iW|fP)\\d?");
    private static final Pattern INTEGER = Pattern.compile("-?\\d{1,400}");
    private static final Pattern DECIMAL = Pattern.compile("[-+]?\\d+(\\.\\d*)?([eE][-+]?\\d+)?");
    private static final Pattern HEX_FLOAT = Pattern.compile("0x(\\p{XDigit}{1,16}|[HR]\\p{XDigit}{4})");

    private static final Map<String, Op> EXPRESSIONS = Stream.of(
                    Op.GETELEMENTPTR,
                    Op.PTRTOINT,
                    Op.PTRTOADDR,
                    Op.INTTOPTR,
                    Op.BITCAST,
                    Op.TRUNC,
                    Op.ADD,
                    Op.SUB,
                    Op.XOR)
            .collect(Collectors.toMap(Op::keyword, op -> op));
    private static final int TYPE_PARTS = 4096;

    private final Cursor in;
    private final Declarations module;
    private final Place place;
    private int depth;
    private int parts;
    private int constantDepth;

    /** Where an operand stands, which decides what it may be. */
    enum Place {
        /** In a host's instruction, an attribute or metadata. */
        PLAIN,
        /** In a function that is read whole, where it may also be a constant expression or a function's address. */
        FUNCTION,
        /** In a global's initializer, which may be larger than a value, and may refer to no other global. */
        INITIALIZER
    }

    public OperandParser(Cursor in, Declarations module) {
        this(in, module, Place.PLAIN);
    }

    OperandParser(Cursor in, Declarations module, Place place) {
        this.in = in;
        this.module = module;
        this.place = place;
    }

    /** Whether the operands are of a function that is read whole, and not of a host's instruction. */
    boolean isInFunction() {
        return place == Place.FUNCTION;
    }

    /** The type that a text starts with, outside any module. */
    public static Type type(String text) {
        return new OperandParser(new Cursor(Lexer.tokens(text, 0)), Declarations.of("")).type();
    }

    public static boolean startsType(Token token) {
        return token.kind() == Token.Kind.WORD
                ? SIMPLE_TYPES.containsKey(token.text())
                        || FOREIGN_TYPES.contains(token.text())
                        || NUMBERED_TYPE.matcher(token.text()).matches()
                : token.is("<") || token.is("{") || token.is("[") || token.kind() == Token.Kind.LOCAL;
    }

    public Type type() {
        parts = 0;
        return part();
    }

    /** The outermost type is at depth zero, so that a scalar lies as deep as there are aggregates around it. */
    private Type part() {
        in.limitAhead(depth++, Limits.NESTING, "the nesting of a type");
        in.limitAhead(++parts, TYPE_PARTS, "the number of parts of a type");
        if (!startsType(in.peek())) {
            throw in.expected("a type");
        }
        Token token = in.next();
        Type type = token.kind() == Token.Kind.LOCAL
                ? named(token)
                : switch (token.text()) {
                    case "<" -> in.accept("{") ? packedStruct() : vector();
                    case "{" -> new Type.Struct(in.list("}", this::member), false);
                    case "[" -> array();
                    default -> scalar(token.text());
                };
        if (in.peek().is("addrspace")) {
            throw in.unsupported("a pointer outside the default address space");
        }
        while (in.accept("*")) {
            type = Type.PTR;
        }
        depth--;
        return type;
    }

    private Type scalar(String word) {
        if (FOREIGN_TYPES.contains(word)) {
            throw in.unsupported("the type " + word);
        } else if (SIMPLE_TYPES.containsKey(word)) {
            return SIMPLE_TYPES.get(word);
        } else if (!Character.isDigit(word.charAt(1))) {
            return new Type.Var(word.substring(1), word.charAt(0) == 'f');
        }
        int width = in.limit(Long.parseLong(word.substring(1)), Limits.WIDTH, "an integer's width");
        if (width == 0) {
            throw in.malformed("i0 is not a type");
        }
        return new Type.Int(width);
    }

    private Type named(Token name) {
        OperandParser inner = new OperandParser(
                module.find(name.toString()).orElseThrow(() -> in.malformed("expected a type, found " + name)), module);
        inner.depth = inner.in.at(Token.Kind.LOCAL) ? depth : depth - 1;
        inner.parts = parts;
        Type type = inner.part();
        parts = inner.parts;
        return type;
    }

    private Type member() {
        Type type = part();
        if (type instanceof Type.None) {
            throw in.malformed("an array or a struct cannot hold void");
        }
        return type;
    }

    private Type packedStruct() {
        Type struct = new Type.Struct(in.list("}", this::member), true);
        in.expect(">");
        return struct;
    }

    private Type vector() {
        if (in.accept("vscale")) {
            throw in.unsupported("a scalable vector");
        }
        int lanes = in.limitAhead(in.natural(), Limits.LANES, "a vector's number of lanes");
        in.expect("x");
        Type element = part();
        in.expect(">");
        if (lanes == 0 || !(element.isNumber() || element.equals(Type.PTR))) {
            throw in.malformed("<%d x %s> is not a type".formatted(lanes, element));
        }
        return new Type.Vector(lanes, element);
    }

    private Type array() {
        long length = in.natural();
        in.expect("x");
        Type array = new Type.Array(length, member());
        in.expect("]");
        return array;
    }

    /** A type that a value may have: a scalar, a vector, or a small aggregate of them. */
    public Type valueType() {
        Type type = type();
        in.limit(scalarCount(type), 2 * Limits.LANES, "the number of elements of a value");
        return type;
    }

    static long scalarCount(Type type) {
        return switch (type) {
            case Type.Array array ->
                Math.min(Math.min(array.length(), 1 << 30) * Math.max(1, scalarCount(array.element())), 1 << 30);
            case Type.Struct struct ->
                Math.min(
                        struct.fields().stream()
                                .mapToLong(OperandParser::scalarCount)
                                .sum(),
                        1 << 30);
            default -> type.leaves().size();
        };
    }

    public Value typedValue() {
        return value(place == Place.INITIALIZER ? initializerType() : valueType());
    }

    private Type initializerType() {
        Type type = type();
        in.limit(scalarCount(type), Limits.CONSTANT_BYTES, "the number of elements of a constant");
        return type;
    }

    public Value value(Type type) {
        Token token = in.next();
        Value value = type instanceof Type.None
                ? null
                : switch (token.kind()) {
                    case LOCAL -> Variable.value(token.text(), type);
                    case GLOBAL -> type.equals(Type.PTR) ? global(token) : null;
                    case NUMBER -> number(type, token.text());
                    case WORD -> keyword(type, token.text());
                    case PUNCTUATION -> "<[{".contains(token.text()) ? aggregate(type, token) : null;
                    default -> null;
                };
        if (value == null) {
            throw in.malformed("expected a value of type " + type + ", found " + token);
        }
        return value;
    }

    private @Nullable Value number(Type type, String text) {
        if (type.isInteger() && INTEGER.matcher(text).matches()) {
            return Literal.of(type, new BigInteger(text));
        } else if (!type.isFloat()) {
            return null;
        } else if (DECIMAL.matcher(text).matches()) {
            return Literal.real(type, Double.parseDouble(text));
        } else if (!HEX_FLOAT.matcher(text).matches()) {
            return null;
        }
        Type.Fp format = text.charAt(2) == 'H' ? Type.HALF : text.charAt(2) == 'R' ? Type.BFLOAT : Type.DOUBLE;
        return Literal.real(
                type, format.decode(Long.parseUnsignedLong(text.substring(format.equals(Type.DOUBLE) ? 2 : 3), 16)));
    }

    private @Nullable Value keyword(Type type, String word) {
        return switch (word) {
            case "true", "false" -> type.equals(Type.BOOL) ? Literal.of(type, word.equals("true") ? 1 : 0) : null;
            case "null" -> type.equals(Type.PTR) ? Literal.of(type, 0) : null;
            case "poison" -> new Value.Poison(type);
            case "undef" -> new Value.Undef(type);
            case "zeroinitializer" -> zero(type);
            case "splat" -> {
                in.expect("(");
                boolean fits = type instanceof Type.Vector && type().equals(type.scalar());
                Value splat = fits ? Value.Aggregate.splat(type, value(type.scalar())) : null;
                yield in.accept(")") ? splat : null;
            }
            case "width", "smin", "smax" -> {
                in.expect("(");
                Type of = type();
                in.expect(")");
                Value.Sized sized = new Value.Sized(Value.Sized.Kind.valueOf(word.toUpperCase(Locale.ROOT)), of, type);
                yield !type.isInteger() || !of.isInteger()
                        ? null
                        : of instanceof Type.Var || type instanceof Type.Var ? sized : sized.resolve();
            }
            case "c" -> characters(type, in.take(Token.Kind.STRING, "a string"));
            default -> {
                if (in.peek().is("(") || word.equals("getelementptr")) {
                    yield expression(type, word);
                }
                yield type.isInteger() && word.matches("u0x\\p{XDigit}{1,256}")
                        ? Literal.of(type, new BigInteger(word.substring(3), 16))
                        : null;
            }
        };
    }

    /** A constant expression comes back as instructions, which the caller places before their user. */
    private @Nullable Value expression(Type type, String word) {
        Op op = isInFunction() ? EXPRESSIONS.get(word) : null;
        if (op == null) {
            throw in.unsupported("the constant expression " + word);
        }
        in.limit(++constantDepth, Limits.NESTING, "the nesting of a constant");
        Set<Flag> flags = InstructionParser.flags(in);
        if (in.accept("inrange")) {
            throw in.unsupported("inrange");
        }
        in.expect("(");
        Instruction value = op == Op.GETELEMENTPTR
                ? new AddressParser(in, module, this).address(flags)
                : operation(op, typedValue()).withFlags(flags);
        in.expect(")");
        constantDepth--;
        Typing.problem(value).ifPresent(problem -> {
            throw in.malformed(problem);
        });
        return value.type().equals(type) ? value : null;
    }

    private Instruction operation(Op op, Value first) {
        in.expect(op.form() == Op.Form.CAST ? "to" : ",");
        return op.form() == Op.Form.CAST
                ? Instruction.cast(op, first, valueType())
                : Instruction.of(op, first, typedValue());
    }

    private static @Nullable Value characters(Type type, String text) {
        List<Value> bytes = new ArrayList<>();
        Matcher each = Pattern.compile("\\\\(\\p{XDigit}{2})|\\\\?(.)").matcher(text);
        while (each.find()) {
            bytes.add(Literal.of(
                    Type.I8, each.group(1) == null ? each.group(2).charAt(0) : Integer.parseInt(each.group(1), 16)));
        }
        return type.equals(new Type.Array(bytes.size(), Type.I8)) ? new Value.Aggregate(type, bytes) : null;
    }

    private static Value zero(Type type) {
        return type.leaves().equals(List.of(type))
                ? Literal.of(type, 0)
                : new Value.Aggregate(
                        type, type.members().stream().map(OperandParser::zero).toList());
    }

    private @Nullable Value aggregate(Type type, Token open) {
        Limits.check(++constantDepth, Limits.NESTING, "the nesting of a constant", open.line());
        boolean packed = open.is("<") && type instanceof Type.Struct && in.accept("{");
        List<Value> elements = in.list(packed || open.is("{") ? "}" : open.is("<") ? ">" : "]", this::typedValue);
        if (packed) {
            in.expect(">");
        }
        constantDepth--;
        if (elements.stream().anyMatch(each -> each instanceof Instruction || each instanceof Value.Global)) {
            throw in.unsupported("an address or an expression inside a constant");
        }
        boolean fits = (!elements.isEmpty() || type instanceof Type.Struct || type instanceof Type.Array)
                && elements.stream().map(Value::type).toList().equals(type.members());
        return fits ? new Value.Aggregate(type, elements) : null;
    }

    private Value global(Token name) {
        if (place == Place.INITIALIZER) {
            throw in.unsupported("the address of " + name + " inside a constant");
        }
        Optional<Cursor> function = module.declaration(name.text()).filter(_ -> isInFunction());
        if (function.isEmpty()) {
            return GlobalParser.read(name, module);
        }
        if (function.get().peek().is("extern_weak") || name.text().matches("src|tgt|llvm\\..*")) {
            throw in.unsupported("the address of " + name);
        }
        return Value.Global.function(name.text());
    }
}
