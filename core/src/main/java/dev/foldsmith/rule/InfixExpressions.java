package dev.foldsmith.rule;

import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Typing;
import dev.foldsmith.ir.Value;
import dev.foldsmith.rule.InfixParser.Form;
import dev.foldsmith.rule.InfixParser.Node;
import dev.foldsmith.rule.InfixToken.Kind;
import dev.foldsmith.rule.InfixTypes.Slot;
import dev.foldsmith.rule.InfixTypes.Sort;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** The meaning of the expressions in one part of an infix rule. Expressions that are written alike are one value. */
final class InfixExpressions {
    /** An expression whose value can be built once all types are known. */
    static final class Typed {
        private final Slot slot;
        private final Supplier<Value> builder;
        private Optional<Value> built = Optional.empty();

        Typed(Slot slot, Supplier<Value> builder) {
            this.slot = slot;
            this.builder = builder;
        }

        Slot slot() {
            return slot;
        }

        Value value() {
            built = built.or(() -> Optional.of(builder.get()));
            return built.orElseThrow();
        }
    }

    private record Key(Op op, Type type, List<Value> operands, Set<Flag> flags, Detail detail) {}

    private final InfixTypes types;
    private final Function<InfixToken, Typed> variables;
    private final Map<String, Typed> defined = new HashMap<>();
    private final Map<Key, Instruction> instructions = new HashMap<>();

    InfixExpressions(InfixTypes types, Function<InfixToken, Typed> variables) {
        this.types = types;
        this.variables = variables;
    }

    static boolean isAssume(Node node) {
        return node.form() == Form.CALL && node.token().is(Op.ASSUME.keyword());
    }

    Typed statement(Node node) {
        if (!isAssume(node)) {
            return read(node);
        }
        requirePlain(node, 1);
        Typed condition = truth(node.token(), read(node.operands().getFirst()));
        return new Typed(condition.slot, () -> Instruction.assume(condition.value()));
    }

    Typed read(Node node) {
        InfixToken token = node.token();
        return switch (node.form()) {
            case ATOM -> atom(token);
            case PREFIX -> prefix(node, read(node.operands().getFirst()));
            case BINARY -> binary(node, operands(node));
            case CALL -> call(node);
            case SELECT -> {
                List<Typed> in = operands(node);
                truth(token, in.getFirst());
                yield apply(node, Op.SELECT, alike(node, in.subList(1, 3), Sort.ANY), Detail.NONE, in);
            }
            case MEMBER -> {
                if (!token.is("0") && !token.is("1")) {
                    throw token.malformed("expected .0 for the result or .1 for its overflow flag");
                }
                yield member(node, read(node.operands().getFirst()), Integer.parseInt(token.text()));
            }
            case DEFINITION -> {
                Typed value = read(node.operands().getFirst());
                if (defined.put(token.text(), value) != null) {
                    throw token.malformed(token + " is defined twice");
                }
                yield value;
            }
            case PROMISE -> throw token.malformed("'is' belongs in a condition of its own, as in 'x is i8 |= ...'");
        };
    }

    private List<Typed> operands(Node node) {
        return node.operands().stream().map(this::read).toList();
    }

    private Typed atom(InfixToken token) {
        String text = token.text();
        if (defined.containsKey(text)) {
            return defined.get(text);
        } else if (token.kind() == Kind.REAL) {
            return constant(types.fresh(token, Sort.FLOAT), type -> Literal.real(type, Double.parseDouble(text)));
        } else if (token.kind() == Kind.INTEGER) {
            BigInteger number = text.contains("x") ? new BigInteger(text.replace("0x", ""), 16) : new BigInteger(text);
            return constant(types.fresh(token, Sort.INTEGER), type -> {
                if (type instanceof Type.Int(int width) && number.bitLength() > width - (number.signum() < 0 ? 1 : 0)) {
                    throw token.malformed(text + " does not fit " + type);
                }
                return Literal.of(type, number);
            });
        } else if (text.matches("[WP]\\d?")) {
            Type of = types.variable(text);
            return constant(
                    types.fresh(token, Sort.INTEGER), type -> new Value.Sized(Value.Sized.Kind.WIDTH, of, type));
        }
        return switch (text) {
            case "true", "false" ->
                constant(types.of(token, Type.BOOL), _ -> token.is("true") ? Literal.TRUE : Literal.FALSE);
            case "poison" -> constant(types.fresh(token, Sort.ANY), Value.Poison::new);
            case "undef" -> constant(types.fresh(token, Sort.ANY), Value.Undef::new);
            case "SMIN", "SMAX" ->
                constant(
                        types.fresh(token, Sort.INTEGER),
                        type -> new Value.Sized(Value.Sized.Kind.valueOf(text), type, type));
            default -> variables.apply(token);
        };
    }

    private static Typed constant(Slot slot, Function<Type, Value> atType) {
        return new Typed(slot, () -> atType.apply(slot.type()));
    }

    private static Typed number(Slot slot, long number) {
        return constant(slot, type -> Literal.of(type, number));
    }

    private Typed prefix(Node node, Typed operand) {
        Slot slot = operand.slot;
        if (node.token().is("-")) {
            return bySort(
                    apply(node, Op.SUB, slot, Detail.NONE, List.of(number(slot, 0), operand)),
                    apply(node, Op.FNEG, slot, Detail.NONE, List.of(operand)));
        }
        List<Typed> in = List.of(node.token().is("!") ? truth(node.token(), operand) : operand, number(slot, -1));
        return apply(node, Op.XOR, alike(node, in, Sort.INTEGER), Detail.NONE, in);
    }

    private Typed binary(Node node, List<Typed> in) {
        InfixToken token = node.token();
        if (token.is("&&") || token.is("||")) {
            in.forEach(operand -> truth(token, operand));
            return apply(node, token.is("&&") ? Op.AND : Op.OR, in.getFirst().slot, Detail.NONE, in);
        }
        Optional<Relation> relation = InfixParser.relation(token);
        if (relation.isPresent()) {
            boolean floating = relation.get().isFloat();
            alike(node, in, floating ? Sort.FLOAT : Sort.INTEGER);
            return apply(node, floating ? Op.FCMP : Op.ICMP, types.of(token, Type.BOOL), relation.get(), in);
        }
        List<Op> ops = Notation.SYMBOLS.entrySet().stream()
                .filter(symbol -> token.is(symbol.getValue()))
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
        if (ops.isEmpty()) {
            throw token.malformed("write %1$su for unsigned or %1$ss for signed".formatted(token.text())
                    + (token.is(">>") ? "" : ", or a predicate such as olt for floats"));
        }
        Slot slot = alike(node, in, ops.size() == 1 ? sortOf(ops.getFirst()) : Sort.ANY);
        return bySort(
                apply(node, ops.getFirst(), slot, Detail.NONE, in), apply(node, ops.getLast(), slot, Detail.NONE, in));
    }

    private Typed call(Node node) {
        InfixToken name = node.token();
        if (name.is("SMIN") || name.is("SMAX")) {
            requirePlain(node, 1);
            Type of = types.named(node.operands().getFirst().token());
            return constant(
                    types.fresh(name, Sort.INTEGER),
                    type -> new Value.Sized(Value.Sized.Kind.valueOf(name.text()), of, type));
        }
        for (ConditionWord word : ConditionWord.values()) {
            if (name.is(word.spelling())) {
                return word(node, word);
            }
        }
        for (Map.Entry<Integer, String> test : Notation.CLASS_TESTS.entrySet()) {
            if (name.is(test.getValue())) {
                requirePlain(node, 1);
                return operation(node, Op.IS_FPCLASS, Detail.of(test.getKey()), operands(node));
            }
        }
        Op op = Arrays.stream(Op.values())
                .filter(each -> each.form() != Op.Form.SPECIAL || each == Op.FNEG || each == Op.FREEZE)
                .filter(each -> each != Op.ASSUME && (name.is(each.keyword()) || name.is(Notation.overflowTest(each))))
                .findFirst()
                .orElseThrow(() -> name.malformed(
                        isAssume(node)
                                ? "assume is a statement, as in {assume(c); x}"
                                : name + " is no known function"));
        boolean numbered = op == Op.IS_FPCLASS || op.isFixedPoint();
        requireArity(node, op.arity() + (numbered ? 1 : 0));
        InfixToken last = node.operands().getLast().token();
        if (numbered
                && (node.operands().getLast().form() != Form.ATOM
                        || !last.text().matches("\\d{1,4}"))) {
            throw last.malformed("the last argument of " + name + " must be a number");
        }
        Typed result = operation(
                node,
                op,
                numbered ? Detail.of(Integer.parseInt(last.text())) : Detail.NONE,
                node.operands().stream().limit(op.arity()).map(this::read).toList());
        if (node.to() != null) {
            types.unify(node.to(), result.slot, types.of(node.to(), types.named(node.to())));
        }
        return name.is(op.keyword()) ? result : member(node, result, 1);
    }

    private Typed word(Node node, ConditionWord word) {
        requirePlain(node, word.arity() + (word.takesType() ? 1 : 0));
        List<Typed> in =
                node.operands().stream().limit(word.arity()).map(this::read).toList();
        Slot slot = alike(node, in, Sort.INTEGER);
        InfixToken last = node.operands().getLast().token();
        Slot narrow = word.takesType() ? types.of(last, types.named(last)) : slot;
        types.require(last, narrow, Sort.INTEGER);
        if (word.takesType()) {
            types.cast(new InfixToken(Kind.WORD, Op.TRUNC.keyword(), last.line(), last.column()), slot, narrow);
        }
        return new Typed(types.of(node.token(), Type.BOOL), () -> {
            List<Value> operands = in.stream().map(Typed::value).toList();
            Map<Value, Value> kept = new HashMap<>();
            operands.forEach(operand -> kept.put(operand, operand));
            return new Substitution(
                            kept,
                            type -> type,
                            (_, value) -> value instanceof Instruction part ? shared(part, node.token()) : value)
                    .apply(word.of(operands, narrow.type()));
        });
    }

    private Typed operation(Node node, Op op, Detail detail, List<Typed> in) {
        InfixToken name = node.token();
        if (op.needsBmi2()) {
            throw Refusal.unsupported(name.line(), op.keyword() + " in an infix rule");
        }
        boolean either = op == Op.TRUNC || op == Op.BITCAST || op == Op.FREEZE;
        Slot first = alike(node, op == Op.LDEXP ? in.subList(0, 1) : in, either ? Sort.ANY : sortOf(op));
        Slot result = switch (op) {
            case TRUNC, BITCAST, ZEXT, SEXT, FPTRUNC, FPEXT -> {
                Slot to = types.fresh(name, either ? Sort.ANY : sortOf(op));
                types.cast(name, first, to);
                yield to;
            }
            case FPTOSI, FPTOUI, FPTOSI_SAT, FPTOUI_SAT, SCMP, UCMP -> types.fresh(name, Sort.INTEGER);
            case SITOFP, UITOFP -> types.fresh(name, Sort.FLOAT);
            case IS_FPCLASS -> types.of(name, Type.BOOL);
            case LDEXP -> {
                types.unify(name, in.getLast().slot, types.of(name, Type.I32));
                yield first;
            }
            default -> op.isOverflow() ? types.checked(name, first) : first;
        };
        Typed applied = apply(node, op, result, detail, in);
        return op == Op.TRUNC ? bySort(applied, apply(node, Op.FTRUNC, result, detail, in)) : applied;
    }

    private Typed member(Node node, Typed checked, int index) {
        InfixToken token = node.token();
        Slot integer = types.fresh(token, Sort.INTEGER);
        types.unify(token, checked.slot, types.checked(token, integer));
        Slot slot = index == 0 ? integer : types.of(token, Type.BOOL);
        return apply(node, Op.EXTRACTVALUE, slot, Detail.of(index), List.of(checked));
    }

    private static void requirePlain(Node call, int arity) {
        requireArity(call, arity);
        if (!call.flags().isEmpty() || call.to() != null) {
            throw call.token().malformed(call.token() + " takes no flags and no 'to'");
        }
    }

    private static void requireArity(Node call, int arity) {
        if (call.operands().size() != arity) {
            throw call.token().malformed(call.token() + " takes " + arity + (arity == 1 ? " argument" : " arguments"));
        }
    }

    private static Sort sortOf(Op op) {
        return op.takesFloats() ? Sort.FLOAT : Sort.INTEGER;
    }

    Typed truth(InfixToken at, Typed operand) {
        types.unify(at, operand.slot, types.of(at, Type.BOOL));
        return operand;
    }

    /** The one type of the operands. A fast-math flag makes it a float. */
    private Slot alike(Node node, List<Typed> operands, Sort sort) {
        Slot slot = operands.getFirst().slot;
        operands.forEach(operand -> types.unify(node.token(), slot, operand.slot));
        boolean fast = sort == Sort.ANY && !Collections.disjoint(node.flags(), Flag.FAST_MATH);
        types.require(node.token(), slot, fast ? Sort.FLOAT : sort);
        return slot;
    }

    private static Typed bySort(Typed integer, Typed floating) {
        return new Typed(integer.slot, () -> integer.slot.type().isFloat() ? floating.value() : integer.value());
    }

    private Typed apply(Node node, Op op, Slot slot, Detail detail, List<Typed> in) {
        return new Typed(slot, () -> {
            List<Value> operands = in.stream().map(Typed::value).toList();
            return shared(new Instruction(op, slot.type(), operands, node.flags(), detail, List.of()), node.token());
        });
    }

    /** Each freeze chooses by itself, so two are never one value. */
    private Instruction shared(Instruction built, InfixToken token) {
        Typing.problem(built).ifPresent(problem -> {
            throw token.malformed(problem);
        });
        return built.op().isPure()
                ? instructions.computeIfAbsent(
                        new Key(built.op(), built.type(), built.operands(), built.flags(), built.detail()), _ -> built)
                : built;
    }
}
