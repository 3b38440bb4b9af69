package dev.foldsmith.input;

import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Typing;
import dev.foldsmith.ir.Value;
import dev.foldsmith.syntax.Cursor;
import dev.foldsmith.syntax.Declarations;
import dev.foldsmith.syntax.Limits;
import dev.foldsmith.syntax.OperandParser;
import dev.foldsmith.syntax.Token;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads Souper's instructions and operands. A literal without a type takes that of the other operands. */
final class SouperInstruction {
    private static final Pattern OPCODE = Pattern.compile("(.+?)(nsw|nuw|nw|exact)?");
    private static final Map<String, Set<Flag>> FLAGS = Map.ofEntries(
            Map.entry("nsw", Set.of(Flag.NSW)),
            Map.entry("nuw", Set.of(Flag.NUW)),
            Map.entry("nw", Set.of(Flag.NSW, Flag.NUW)),
            Map.entry("exact", Set.of(Flag.EXACT)));
    private static final Set<Op> OPS = EnumSet.of(Op.TRUNC, Op.ZEXT, Op.SEXT, Op.SELECT, Op.FREEZE, Op.EXTRACTVALUE);

    static {
        OPS.addAll(EnumSet.range(Op.ADD, Op.XOR));
        OPS.addAll(EnumSet.range(Op.SMIN, Op.FSHR));
        OPS.addAll(EnumSet.range(Op.SADD_OVERFLOW, Op.USUB_SAT));
    }

    private final Cursor in;
    private final Map<String, Value> values;

    /** An operand as written. One without a value is a number that still needs its type. */
    private record Written(@Nullable Value value, BigInteger number) {}

    SouperInstruction(Cursor in, Map<String, Value> values) {
        this.in = in;
        this.values = values;
    }

    Type type() {
        if (!(new OperandParser(in, Declarations.of("")).type() instanceof Type.Int type)) {
            throw in.malformed("Souper's types are integers");
        }
        return type;
    }

    /** An integer operand, of the given type where there is one. */
    Value operand(@Nullable Type type) {
        Value value = typed(written(), type);
        if (!value.type().isInteger() || (type != null && !value.type().equals(type))) {
            throw in.malformed("expected " + Objects.toString(type, "an integer") + ", found " + value.type());
        }
        return value;
    }

    private Written written() {
        if (in.at(Token.Kind.LOCAL)) {
            Token name = in.next();
            return new Written(
                    Optional.ofNullable(values.get(name.text()))
                            .orElseThrow(() -> in.malformed(name + " is not defined before this use")),
                    BigInteger.ZERO);
        }
        boolean typed = in.at(Token.Kind.LABEL);
        BigInteger number = number(in);
        return new Written(typed ? Literal.of(type(), number) : null, number);
    }

    static BigInteger number(Cursor in) {
        if (!in.peek().text().matches("-?\\d{1,400}")) {
            throw in.expected("a number or a name");
        }
        return new BigInteger(in.next().text());
    }

    private Value typed(Written operand, @Nullable Type type) {
        if (operand.value() != null) {
            return operand.value();
        } else if (type == null || !type.isInteger()) {
            throw in.malformed("the literal " + operand.number() + " needs a type, as in " + operand.number() + ":i32");
        }
        return Literal.of(type, operand.number());
    }

    /** Everything after the {@code =}. The stated type is that before it, if any. */
    Value instruction(@Nullable Type stated) {
        String word = in.take(Token.Kind.WORD, "an instruction");
        Optional<Relation> relation = Arrays.stream(Relation.values())
                .filter(each -> !each.isFloat() && each.keyword().equals(word))
                .findFirst();
        if (word.equals("width")) {
            Type type = operand(null).type();
            return Literal.of(Objects.requireNonNullElse(stated, type), type.bits());
        }
        Instruction instruction = relation.isPresent() ? comparison(relation.get()) : operation(word, stated);
        if (stated != null && !instruction.op().isOverflow() && !stated.equals(instruction.type())) {
            throw in.malformed(word + " gives " + instruction.type() + ", not " + stated);
        }
        return instruction;
    }

    private Instruction comparison(Relation relation) {
        List<Value> operands = operands(2, false, null);
        return checked(
                isReversed(operands)
                        ? Instruction.compare(relation.swapped(), operands.get(1), operands.get(0))
                        : Instruction.compare(relation, operands.get(0), operands.get(1)));
    }

    /** Souper puts a constant first where LLVM puts it last. */
    private static boolean isReversed(List<Value> operands) {
        return operands.size() == 2
                && operands.get(0).isConstant()
                && !operands.get(1).isConstant();
    }

    private Instruction operation(String word, @Nullable Type stated) {
        Matcher parts = OPCODE.matcher(word);
        String base = parts.matches() ? parts.group(1) : word;
        Op op = OPS.stream()
                .filter(each -> each.keyword().equals(base))
                .findFirst()
                .orElseThrow(() -> in.unsupported("Souper's instruction " + word));
        Instruction plain = switch (op) {
            case TRUNC, ZEXT, SEXT ->
                Instruction.cast(
                        op,
                        operand(null),
                        Optional.ofNullable(stated)
                                .orElseThrow(() -> in.malformed(word + " needs a type, as in %v:i32")));
            case SELECT -> {
                Value condition = operand(Type.BOOL);
                in.expect(",");
                List<Value> arms = operands(2, false, stated);
                yield Instruction.of(op, condition, arms.get(0), arms.get(1));
            }
            case EXTRACTVALUE -> member();
            default -> arithmetic(op, stated);
        };
        return checked(plain.withFlags(FLAGS.getOrDefault(word.substring(base.length()), Set.of())));
    }

    /** An associative operation may have more than two operands, which stand for a chain. */
    private Instruction arithmetic(Op op, @Nullable Type stated) {
        boolean chains = op.form() == Op.Form.BINARY && op.isCommutative();
        List<Value> written = operands(op.arity(), chains, op.isOverflow() ? null : stated);
        List<Value> operands = op.isCommutative() && isReversed(written) ? written.reversed() : written;
        Type type = operands.getFirst().type();
        Instruction result = Instruction.of(
                op,
                op.isOverflow() ? Typing.overflowStruct(type) : type,
                Detail.NONE,
                operands.subList(0, op.arity()).toArray(Value[]::new));
        for (Value more : operands.subList(op.arity(), operands.size())) {
            result = Instruction.of(op, checked(result), more);
        }
        return result;
    }

    private Instruction member() {
        Value struct = typed(written(), null);
        in.expect(",");
        if (struct.type() instanceof Type.Struct pair
                && typed(written(), Type.I32) instanceof Literal index
                && (index.is(0) || index.is(1))) {
            int field = index.is(0) ? 0 : 1;
            return Instruction.of(Op.EXTRACTVALUE, pair.fields().get(field), Detail.of(field), struct);
        }
        throw in.malformed("extractvalue takes the result of an overflow operation, and 0 or 1");
    }

    private List<Value> operands(int count, boolean orMore, @Nullable Type fallback) {
        List<Written> written = new ArrayList<>();
        do {
            written.add(written());
            in.limit(written.size(), Limits.NESTING, "the number of operands");
        } while (in.accept(","));
        if (written.size() < count || (written.size() > count && !orMore)) {
            throw in.malformed("expected " + count + " operands, found " + written.size());
        }
        Type type = written.stream()
                .map(Written::value)
                .filter(Objects::nonNull)
                .map(Value::type)
                .findFirst()
                .orElse(fallback);
        return written.stream().map(operand -> typed(operand, type)).toList();
    }

    private Instruction checked(Instruction instruction) {
        Typing.problem(instruction).ifPresent(problem -> {
            throw in.malformed(problem);
        });
        return instruction;
    }
}
