package dev.foldsmith.rewrite;

import dev.foldsmith.analysis.Forms;
import dev.foldsmith.analysis.HostValues;
import dev.foldsmith.host.HostBlock;
import dev.foldsmith.host.Statement;
import dev.foldsmith.ir.Builtin;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.OpenMask;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Matches a rule's values against a host's, with backtracking. Each method binds what it needs, calls {@code next}, and
 * takes its bindings back, so the last continuation sees one whole match.
 */
public final class Match {
    /** How many values one match may try, since commuted operands can take exponential time. */
    private static final int TRIES = 20_000;

    /** An instruction of the rule, and the host statement that it matched. */
    record Hit(Instruction pattern, Statement statement) {}

    /** A constant of the rule that must equal one of the host, which only the whole match can tell. */
    public record Equality(Value pattern, Value host) {}

    final Plan plan;
    final HostValues values;

    final Trace trace;

    /** The lanes of the host's vectors where a scalar rule is matched in each of them, or else 0. */
    public final int lanes;

    final Map<Variable, Value> bound = new HashMap<>();
    final Map<String, Type> types = new HashMap<>();
    final Map<String, HostBlock> blocks = new HashMap<>();
    final Map<OpenMask, List<Integer>> masks = new HashMap<>();
    final List<Hit> hits = new ArrayList<>();
    final List<Equality> equalities = new ArrayList<>();
    private final Map<Value.Global, Value.Global> globals = new HashMap<>();
    private int tries;
    private int matched;

    Match(Plan plan, HostValues values, int lanes, Trace trace) {
        this.plan = plan;
        this.trace = trace;
        this.values = values;
        this.lanes = lanes;
    }

    public Rule rule() {
        return plan.given;
    }

    /** Whether code that was printed ahead of it would find it: it has proved widths, splat constants, and no subexpression twice. */
    public boolean isPlain() {
        List<Binding> each = bindings();
        return each.size() == 1
                && plan.isProvedAt(each.getFirst().widths())
                && hits.stream().map(Hit::pattern).distinct().count() == hits.size();
    }

    /** Whether nothing but the root reads those of its operands that are such an operation. */
    public boolean feedsOnlyRoot(Op op) {
        Hit root = hits.getFirst();
        return hits(each -> each.op() == op && root.pattern().operands().contains(each)).stream()
                .flatMap(each -> values.function.users(each).stream())
                .allMatch(user -> user == root.statement());
    }

    /** One binding, or where a scalar rule met vectors of different constants, one for each lane. */
    public List<Binding> bindings() {
        Widths widths = plan.widths(types);
        boolean differ = lanes > 0
                && (equalities.stream().anyMatch(equality -> equality.host() instanceof Value.Aggregate)
                        || bound.entrySet().stream()
                                .anyMatch(each ->
                                        each.getKey().constant() && each.getValue() instanceof Value.Aggregate));
        if (!differ) {
            return List.of(bindingOf(widths, host -> host));
        }
        return IntStream.range(0, lanes)
                .mapToObj(lane -> bindingOf(widths, host -> laneOf(host, lane)))
                .toList();
    }

    private static Value laneOf(Value host, int lane) {
        return host instanceof Value.Aggregate vector ? vector.elements().get(lane) : host;
    }

    private Binding bindingOf(Widths widths, UnaryOperator<Value> lane) {
        Binding binding = new Binding(this, widths, new HashMap<>(), new ArrayList<>());
        bound.forEach((variable, host) -> binding.bound()
                .put(
                        variable.withType(variable.type().map(widths::resolve)),
                        variable.constant() ? lane.apply(host) : host));
        equalities.forEach(each -> binding.equalities().add(new Equality(each.pattern(), lane.apply(each.host()))));
        return binding;
    }

    /** Matches one of several items, and goes on. */
    @FunctionalInterface
    interface Item {
        boolean match(int index, BooleanSupplier next);
    }

    static boolean each(int count, Item item, BooleanSupplier next) {
        return count == 0 ? next.getAsBoolean() : each(count - 1, item, () -> item.match(count - 1, next));
    }

    private static <K, V> boolean binding(Map<K, V> map, K key, V value, BooleanSupplier next) {
        map.put(key, value);
        boolean found = next.getAsBoolean();
        map.remove(key);
        return found;
    }

    private static <T> boolean adding(List<T> list, T item, BooleanSupplier next) {
        list.add(item);
        boolean found = next.getAsBoolean();
        list.removeLast();
        return found;
    }

    /** The statements that the instructions which pass a test have matched. One that is read twice may match two. */
    List<Statement> hits(Predicate<Instruction> pattern) {
        return hits.stream()
                .filter(hit -> pattern.test(hit.pattern()))
                .map(Hit::statement)
                .toList();
    }

    @Nullable
    Statement hit(Value pattern) {
        return hits(pattern::equals).stream().findFirst().orElse(null);
    }

    boolean value(Value pattern, Value host, BooleanSupplier next) {
        if (++tries > TRIES) {
            return false;
        }
        trace.value(this, matched++, pattern, host);
        boolean found = instructionOrLeaf(pattern, host, next);
        matched--;
        return found;
    }

    private boolean instructionOrLeaf(Value pattern, Value host, BooleanSupplier next) {
        if (pattern instanceof Instruction instruction) {
            Statement statement = values.function.statement(host);
            boolean found = host instanceof Instruction step
                    ? instruction(instruction, step, next)
                    : statement != null && statement(instruction, statement, next);
            if (found || !pattern.isConstant()) {
                return found;
            }
        }
        return type(pattern.type(), host.type(), () -> leaf(pattern, host, next));
    }

    /** A proof about several globals may also have used that they lie apart. */
    private boolean keepsGlobalsApart() {
        return globals.size() == 1
                || globals.entrySet().stream()
                        .allMatch(each -> each.getKey().equals(each.getValue())
                                || !each.getValue().isShareable());
    }

    private boolean leaf(Value pattern, Value host, BooleanSupplier next) {
        if (pattern instanceof Variable input && !input.constant()) {
            Value earlier = bound.get(input);
            return earlier == null
                    ? binding(bound, input, host, next)
                    : values.mayStandFor(earlier, host, hits.getFirst().statement()) && next.getAsBoolean();
        } else if (pattern instanceof Value.Poison || pattern instanceof Value.Undef) {
            return pattern.getClass() == host.getClass() && next.getAsBoolean();
        } else if (pattern instanceof Value.Global wanted) {
            return host instanceof Value.Global found
                    && wanted.admits(found)
                    && (globals.containsKey(wanted)
                            ? next.getAsBoolean()
                            : binding(globals, wanted, found, () -> keepsGlobalsApart() && next.getAsBoolean()));
        }
        Value constant =
                pattern instanceof Value.Aggregate && host instanceof Value.Aggregate ? host : values.constant(host);
        if (lanes == 0) {
            return constant != null && constant(pattern, constant, next);
        } else if (constant instanceof Value.Aggregate vector && vector.isSplat()) {
            return constant(pattern, vector.elements().getFirst(), next);
        }
        return constant instanceof Value.Aggregate vector
                && !(pattern instanceof Literal)
                && vector.elements().stream().allMatch(Literal.class::isInstance)
                && constant(pattern, vector, next);
    }

    private boolean constant(Value pattern, Value host, BooleanSupplier next) {
        if (pattern instanceof Value.Aggregate parts && host instanceof Value.Aggregate given) {
            return each(
                    parts.elements().size(),
                    (i, rest) -> value(parts.elements().get(i), given.elements().get(i), rest),
                    next);
        } else if (pattern instanceof Variable symbol && !bound.containsKey(symbol)) {
            return binding(bound, symbol, host, next);
        }
        Value wanted = pattern instanceof Literal literal
                ? Literal.of(host.type(), literal.value())
                : bound.getOrDefault(pattern, pattern);
        if (wanted instanceof Literal && host instanceof Literal) {
            return wanted.equals(host) && next.getAsBoolean();
        }
        return adding(equalities, new Equality(pattern, host), next);
    }

    private boolean type(Type pattern, Type host, BooleanSupplier next) {
        return lanes == 0
                ? unify(pattern, host, next)
                : host instanceof Type.Vector vector
                        && vector.lanes() == lanes
                        && unify(pattern, vector.element(), next);
    }

    private boolean unify(Type pattern, Type host, BooleanSupplier next) {
        return switch (pattern) {
            case Type.Var variable
            when types.containsKey(variable.name()) -> host.equals(types.get(variable.name())) && next.getAsBoolean();
            case Type.Var variable ->
                (variable.floating() ? host instanceof Type.Fp : host instanceof Type.Int)
                        && binding(types, variable.name(), host, next);
            case Type.Vector vector ->
                host instanceof Type.Vector other
                        && other.lanes() == vector.lanes()
                        && unify(vector.element(), other.element(), next);
            case Type.Array array ->
                host instanceof Type.Array other
                        && other.length() == array.length()
                        && unify(array.element(), other.element(), next);
            case Type.Struct(List<Type> fields, boolean packed) ->
                host instanceof Type.Struct other
                        && other.packed() == packed
                        && other.fields().size() == fields.size()
                        && each(
                                fields.size(),
                                (i, rest) -> unify(fields.get(i), other.fields().get(i), rest),
                                next);
            default -> pattern.equals(host) && next.getAsBoolean();
        };
    }

    boolean statement(Instruction pattern, Statement statement, BooleanSupplier next) {
        Instruction host = statement.instruction();
        if (host == null || host.op() != pattern.op()) {
            return false;
        }
        for (Hit hit : hits) {
            if (hit.pattern() == pattern
                    && (hit.statement() == statement || !pattern.op().isPure())) {
                return hit.statement() == statement && next.getAsBoolean();
            }
        }
        return adding(hits, new Hit(pattern, statement), () -> instruction(pattern, host, next));
    }

    private boolean instruction(Instruction pattern, Instruction host, BooleanSupplier next) {
        if (host.op() != pattern.op()
                || host.operands().size() != pattern.operands().size()
                || !hasFlags(host, pattern)) {
            return false;
        }
        for (Instruction form : Forms.of(host)) {
            if (hasDetail(form, pattern)
                    && hasAttributes(form, pattern)
                    && type(
                            pattern.type(),
                            form.type(),
                            () -> operands(pattern, form, () -> mask(pattern, form, next)))) {
                return true;
            }
        }
        return false;
    }

    private boolean mask(Instruction pattern, Instruction host, BooleanSupplier next) {
        if (!(pattern.detail() instanceof OpenMask mask)) {
            return next.getAsBoolean();
        }
        return masks.containsKey(mask)
                ? host.numbers().equals(masks.get(mask)) && next.getAsBoolean()
                : binding(masks, mask, host.numbers(), next);
    }

    private static boolean hasFlags(Instruction host, Instruction pattern) {
        return pattern.flags().isEmpty()
                || lackingFlags(host, pattern).findAny().isEmpty();
    }

    static Stream<Flag> lackingFlags(Instruction host, Instruction pattern) {
        return pattern.flags().stream()
                .filter(flag -> !host.has(flag) && !(flag == Flag.NUSW && host.has(Flag.INBOUNDS)));
    }

    private static boolean hasDetail(Instruction host, Instruction pattern) {
        return switch (pattern.op()) {
            case LOAD, STORE -> host.numbers().getFirst() >= pattern.numbers().getFirst();
            case PHI, BR, SWITCH -> true;
            default ->
                pattern.detail() instanceof OpenMask mask
                        ? mask.admits(host.numbers())
                        : host.detail().equals(pattern.detail());
        };
    }

    private static boolean hasAttributes(Instruction host, Instruction pattern) {
        if (Builtin.atAnyTypes(pattern).isPresent() && Builtin.atAnyTypes(host).isEmpty()) {
            return false;
        }
        for (int i = 0; i < pattern.attributes().size(); i++) {
            if (!host.operandAttributes(i - 1).implies(pattern.attributes().get(i))) {
                return false;
            }
        }
        return true;
    }

    private boolean operands(Instruction pattern, Instruction host, BooleanSupplier next) {
        int count = pattern.operands().size();
        return switch (pattern.op()) {
            case PHI -> each(count, (i, rest) -> incoming(pattern, i, host, rest), next);
            case BR -> {
                Item successor =
                        (i, rest) -> label(pattern.names().get(i), host.names().get(i), rest);
                Item condition = (i, rest) -> value(pattern.operand(i), host.operand(i), rest);
                yield each(count, condition, () -> each(count + 1, successor, next));
            }
            case SWITCH -> each(count, cases(pattern, host), next);
            default -> each(count, (i, rest) -> operand(pattern, i, host.operand(i), rest), next);
        };
    }

    private boolean incoming(Instruction phi, int index, Instruction host, BooleanSupplier next) {
        HostBlock from = blocks.get(phi.names().get(index));
        int at = from == null ? -1 : host.names().indexOf(from.label);
        return at >= 0 && value(phi.operand(index), host.operand(at), next);
    }

    /** The value and the default come first. The cases may stand in any order. */
    private Item cases(Instruction pattern, Instruction host) {
        List<Integer> taken = new ArrayList<>();
        return (i, rest) -> IntStream.range(
                        i == 0 ? 0 : 1, i == 0 ? 1 : host.operands().size())
                .anyMatch(j -> {
                    BooleanSupplier same = () -> value(pattern.operand(i), host.operand(j), rest);
                    BooleanSupplier edge =
                            () -> label(pattern.names().get(i), host.names().get(j), same);
                    return !taken.contains(j) && adding(taken, j, edge);
                });
    }

    /** The type of a size or a lane number says nothing, so the host's takes the type that the rule gives it. */
    private boolean operand(Instruction pattern, int index, Value host, BooleanSupplier next) {
        Value wanted = pattern.operand(index);
        if ((pattern.isLaneNumber(index) || pattern.isImmediate(index)) && host instanceof Literal size) {
            Type type = wanted.type() instanceof Type.Var(String name, boolean _)
                    ? types.getOrDefault(name, size.type())
                    : wanted.type();
            Literal moved = Literal.of(type, size.bits());
            return moved.value().equals(size.value()) && moved.bits().equals(size.bits()) && value(wanted, moved, next);
        }
        return value(wanted, host, next);
    }

    private boolean label(String pattern, String host, BooleanSupplier next) {
        HostBlock block = values.function.block(host);
        return blocks.containsKey(pattern)
                ? blocks.get(pattern) == block && next.getAsBoolean()
                : !blocks.containsValue(block) && binding(blocks, pattern, block, next);
    }
}
