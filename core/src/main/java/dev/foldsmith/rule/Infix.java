package dev.foldsmith.rule;

import static dev.foldsmith.rule.Notation.CLASS_TESTS;
import static dev.foldsmith.rule.Notation.SYMBOLS;
import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Block;
import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.OpenMask;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.syntax.InstructionPrinter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Prints a rule as {@code precondition |= source => target}, in the notation of Alive and the LPG paper. */
public final class Infix {
    private final Map<Value, String> named = new HashMap<>();
    private final boolean showsTypes;

    private Infix(boolean showsTypes) {
        this.showsTypes = showsTypes;
    }

    /** The rule without the freezes that its evidence may call for. */
    public static String print(Rule rule) {
        Infix infix = new Infix(rule.instanceWidths().types().size() != 1);
        List<String> conditions = new ArrayList<>();
        rule.widthConditions().forEach(condition -> conditions.add(condition.describe()));
        for (Parameter parameter : rule.source().parameters()) {
            promise(parameter.attributes(), parameter.variable().type())
                    .ifPresent(promised -> conditions.add(parameter.variable().name() + " " + promised));
        }
        rule.source().instructions().stream()
                .filter(Infix::limitsMask)
                .map(shuffle -> "M in " + shuffle.detail())
                .distinct()
                .forEach(conditions::add);
        conditions.addAll(infix.conjuncts(rule.conditions()));
        return (conditions.isEmpty() ? "" : String.join(" && ", conditions) + " |= ") + infix.function(rule.source())
                + " => " + infix.function(rule.target());
    }

    private static Optional<String> promise(Attributes attributes, Type type) {
        String text = InstructionPrinter.attributes(attributes, type).strip();
        return text.isEmpty() ? Optional.empty() : Optional.of("is " + text);
    }

    private static boolean limitsMask(Instruction instruction) {
        return instruction.detail() instanceof OpenMask mask
                && mask.picks().stream()
                        .anyMatch(lane -> lane.size()
                                < 2 * instruction.operand(0).type().leaves().size());
    }

    /** One condition or constant expression. */
    public static String print(Value value) {
        return new Infix(true).bare(value);
    }

    /** Two bounds that together say that a value fits in a narrower type are written as that word. */
    private List<String> conjuncts(List<Value> conditions) {
        List<Value> left = new ArrayList<>(conditions);
        List<String> texts = new ArrayList<>();
        while (!left.isEmpty()) {
            Value first = left.removeFirst();
            String text = conjunct(first);
            for (Value other : left) {
                Optional<ConditionWord.Use> use =
                        ConditionWord.inBounds(first, other).or(() -> ConditionWord.inBounds(other, first));
                if (use.isPresent()) {
                    text = word(use.get());
                    left.remove(other);
                    break;
                }
            }
            texts.add(text);
        }

        return texts;
    }

    private String word(ConditionWord.Use use) {
        return (use.negated() ? "!" : "") + use.word().spelling() + "(" + list(use.operands())
                + (use.word().takesType() ? ", " + use.type() : "") + ")";
    }

    private String conjunct(Value condition) {
        return isLogical(condition) ? operand(condition) : alternative(condition);
    }

    /** A select binds more loosely than {@code &&} and {@code ||}. */
    private String alternative(Value value) {
        return value instanceof Instruction instruction && instruction.op() == Op.SELECT ? operand(value) : bare(value);
    }

    private static boolean isLogical(Value value) {
        return value instanceof Instruction instruction
                && value.type().equals(Type.BOOL)
                && instruction.op() == Op.OR
                && instruction.flags().isEmpty()
                && value.isConstant();
    }

    /** A value that is read twice and is not short gets a name, as does everything whose place matters. */
    private String function(Function function) {
        named.clear();
        Map<Value, Integer> uses = new HashMap<>();
        function.instructions()
                .forEach(
                        instruction -> instruction.operands().forEach(operand -> uses.merge(operand, 1, Integer::sum)));
        List<String> statements = new ArrayList<>();
        for (Block block : function.blocks()) {
            String label = function.blocks().size() > 1 ? block.label() + ": " : "";
            for (Instruction instruction : block.instructions()) {
                Op op = instruction.op();
                boolean shared = uses.getOrDefault(instruction, 0) > 1
                        && (op == Op.FREEZE
                                || op == Op.ALLOCA
                                || bare(instruction).length() > 12);
                if (shared || op.hasEffect() || op == Op.PHI || (op == Op.LOAD && function.writesMemory())) {
                    String text = op == Op.RET && function.result().isPresent()
                            ? bare(instruction.operand(0))
                            : bare(instruction);
                    if (!(instruction.type() instanceof Type.None)) {
                        named.put(instruction, "t" + (named.size() + 1));
                        text = named.get(instruction) + " = " + text;
                    }
                    statements.add(label + text);
                    label = "";
                }
            }
        }
        String promised = InstructionPrinter.attributes(function.returnAttributes(), function.returnType());
        return (promised.isEmpty() ? "" : "returning " + promised)
                + (statements.size() == 1 ? statements.getFirst() : "{" + String.join("; ", statements) + "}");
    }

    private String operand(Value value) {
        boolean compound = value instanceof Instruction instruction
                && !named.containsKey(value)
                && unary(instruction).isEmpty()
                && (SYMBOLS.containsKey(instruction.op())
                        || instruction.detail() instanceof Relation
                        || instruction.op() == Op.SELECT);
        return compound ? "(" + bare(value) + ")" : bare(value);
    }

    private String bare(Value value) {
        return switch (value) {
            case Instruction instruction ->
                named.containsKey(value)
                        ? named.get(value)
                        : unary(instruction).orElseGet(() -> instruction(instruction));
            case Variable variable -> variable.name();
            case Literal literal ->
                literal.type().isFloat() ? Double.toString(literal.real()) : InstructionPrinter.literal(literal);
            case Value.Poison _ -> "poison";
            case Value.Undef _ -> "undef";
            case Value.Global global -> "@" + global.name();
            case Value.Aggregate aggregate ->
                aggregate.isSplat()
                        ? "splat(" + bare(aggregate.elements().getFirst()) + ")"
                        : "<" + list(aggregate.elements()) + ">";
            case Value.Sized sized ->
                sized.kind() == Value.Sized.Kind.WIDTH
                        ? sized.of().toString().substring(1)
                        : sized.kind() + (sized.of().equals(sized.type()) ? "" : "(" + sized.of() + ")");
        };
    }

    private String list(List<Value> values) {
        return values.stream().map(this::bare).collect(joining(", "));
    }

    /** The forms that read better as a prefix or a named test. */
    private Optional<String> unary(Instruction instruction) {
        List<Value> in = instruction.operands();
        Op op = instruction.op();
        if (!instruction.flags().isEmpty() || in.isEmpty()) {
            return Optional.empty();
        } else if (op == Op.XOR && in.get(1) instanceof Literal mask && mask.is(-1)) {
            return Optional.of((instruction.type().equals(Type.BOOL) ? "!" : "~") + operand(in.get(0)));
        } else if (op == Op.FNEG || (op == Op.SUB && in.get(0) instanceof Literal zero && zero.is(0))) {
            return Optional.of("-" + operand(in.getLast()));
        } else if (op == Op.IS_FPCLASS) {
            int classes = instruction.numbers().getFirst();
            return Optional.ofNullable(CLASS_TESTS.get(classes))
                    .or(() ->
                            Optional.ofNullable(CLASS_TESTS.get(1023 - classes)).map(test -> "!" + test))
                    .map(test -> test + "(" + list(in) + ")");
        } else if (op == Op.EXTRACTVALUE
                && in.get(0) instanceof Instruction sum
                && sum.op().isOverflow()
                && sum.isConstant()
                && instruction.type().equals(Type.BOOL)) {
            return Optional.of(Notation.overflowTest(sum.op()) + "(" + list(sum.operands()) + ")");
        }
        return (op == Op.AND ? ConditionWord.inBounds(in.getFirst(), in.getLast()) : ConditionWord.in(instruction))
                .filter(use -> !(use.operands().getFirst() instanceof Literal))
                .map(this::word);
    }

    private String instruction(Instruction instruction) {
        Op op = instruction.op();
        List<Value> in = instruction.operands();
        String flags = instruction.flags().stream().map(Notation::keyword).collect(joining(","));
        String suffix = flags.isEmpty() ? "" : "[" + flags + "]";
        if (isLogical(instruction)) {
            return alternative(in.get(0)) + " || " + alternative(in.get(1));
        } else if (op == Op.ADD
                && flags.isEmpty()
                && in.get(1) instanceof Literal step
                && step.value().signum() < 0
                && step.value().bitLength() < Byte.SIZE) {
            return operand(in.get(0)) + " - " + step.value().negate();
        } else if (SYMBOLS.containsKey(op) || instruction.detail() instanceof Relation) {
            String symbol =
                    instruction.detail() instanceof Relation relation ? Notation.symbol(relation) : SYMBOLS.get(op);
            return operand(in.get(0)) + " " + symbol + suffix + " " + operand(in.get(1));
        }
        return switch (op) {
            case SELECT -> operand(in.get(0)) + " ?" + suffix + " " + operand(in.get(1)) + " : " + operand(in.get(2));
            case CARRY -> "next " + bare(in.get(0)) + " = " + bare(in.get(1));
            case EXTRACTVALUE ->
                operand(in.get(0))
                        + instruction.numbers().stream()
                                .map(index -> "." + index)
                                .collect(joining());
            case GETELEMENTPTR ->
                "gep" + suffix + "(" + bare(in.get(0)) + ", "
                        + (in.get(2) instanceof Literal size && size.is(1)
                                ? bare(in.get(1))
                                : operand(in.get(1)) + " * " + operand(in.get(2)))
                        + ")";
            default -> {
                boolean typed = (op.form() == Op.Form.CAST || op == Op.LOAD) && showsTypes;
                List<String> arguments =
                        new ArrayList<>(in.stream().map(this::bare).toList());
                for (int i = 0; op == Op.CALL && i < in.size(); i++) {
                    arguments.set(
                            i,
                            InstructionPrinter.attributes(
                                            instruction.operandAttributes(i),
                                            in.get(i).type())
                                    + arguments.get(i));
                }
                arguments.addAll(op == Op.CALL ? List.of() : instruction.names());
                if (instruction.detail() instanceof OpenMask) {
                    arguments.add("M");
                }
                if (instruction.detail() instanceof Detail.Numbers(List<Integer> numbers) && !numbers.isEmpty()) {
                    arguments.add(
                            op == Op.SHUFFLEVECTOR
                                    ? numbers.toString()
                                    : (op.isPure() ? "" : "align ") + numbers.getFirst());
                }
                promise(instruction.resultAttributes(), instruction.type()).ifPresent(arguments::add);
                instruction
                        .resultAttributes()
                        .keeping(each -> op == Op.CALL && each.isPremise())
                        .texts(Annotation.Kind.FUNCTION)
                        .forEach(arguments::add);
                String name = op == Op.CALL ? "@" + instruction.names().getFirst() : op.keyword();
                yield name + suffix + "(" + String.join(", ", arguments)
                        + (typed ? (op == Op.LOAD ? " as " : " to ") + instruction.type() : "") + ")";
            }
        };
    }
}
