package dev.foldsmith.loop;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Block;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Loops;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * The points at which a function is cut into loop-free pieces: its entry, each loop's header and its exit. At a header, the
 * state is its phis and those earlier values that cannot be worked out again.
 */
final class Points {
    /** No label can have a NUL. */
    static final String ENTRY = "\0entry";

    static final String EXIT = "\0exit";

    final Function function;
    final Set<String> headers;
    private final Map<String, Block> blocks = new HashMap<>();
    private final Map<Value, String> homes = new HashMap<>();
    private final Map<String, Set<String>> dominators;
    private final Map<String, List<Instruction>> states = new HashMap<>();
    private final Map<String, List<Watched>> watched = new HashMap<>();

    /** What a value is to an invariant. */
    enum Role {
        INPUT,
        STATE,
        /** It is known before the loop starts, and is compared with something. */
        LIMIT,
        /** What a load would read now. */
        CONTENT,
        /** A summary of the state, such as the lanes of a vector combined. */
        SUMMARY,
        /** What a branch tests. */
        CONDITION
    }

    /** A value that can be worked out at a point, and of which invariants may speak. */
    record Watched(Value value, Role role) {}

    Points(Function function) {
        this.function = function;
        this.headers = Loops.headers(function);
        this.dominators = Loops.dominators(function);
        for (Block block : function.blocks()) {
            blocks.put(block.label(), block);
            block.instructions().forEach(each -> homes.put(each, block.label()));
        }
    }

    /** Whether the same operands always give the same result. */
    static boolean isRepeatable(Instruction instruction) {
        Op op = instruction.op();
        return op.isPure()
                && !op.takesFloats()
                && !op.isFixedPoint()
                && instruction.type().leaves().stream().noneMatch(Type::isFloat);
    }

    Block block(String point) {
        return point.equals(ENTRY) ? function.blocks().getFirst() : requireNonNull(blocks.get(point));
    }

    /** The blocks that run from a point up to the next, in order. */
    List<Block> piece(String point) {
        Set<String> reached = reachable(point, headers);
        return function.blocks().stream()
                .filter(block -> reached.contains(block.label()))
                .toList();
    }

    private Set<String> reachable(String point, Set<String> stops) {
        Set<String> reached = new HashSet<>(Set.of(block(point).label()));
        Deque<String> open = new ArrayDeque<>(reached);
        while (!open.isEmpty()) {
            block(open.pop()).terminator().names().stream()
                    .filter(next -> !stops.contains(next) && reached.add(next))
                    .forEach(open::add);
        }
        return reached;
    }

    List<Instruction> phis(String header) {
        return block(header).keeping(each -> each.op() == Op.PHI).instructions();
    }

    private boolean precedes(Value value, String header) {
        String home = homes.get(value);
        return home == null
                || (!home.equals(header)
                        && dominators.getOrDefault(header, Set.of()).contains(home));
    }

    /** The earlier values first. */
    List<Instruction> state(String point) {
        return !headers.contains(point)
                ? List.of()
                : states.computeIfAbsent(point, _ -> {
                    List<Value> read = reachable(point, Set.of()).stream()
                            .flatMap(label -> block(label).instructions().stream())
                            .flatMap(each -> each.operands().stream())
                            .toList();
                    Set<Value> needed = closure(
                            read,
                            value -> value instanceof Instruction each && isRepeatable(each)
                                    ? each.operands()
                                    : List.of());
                    return Stream.concat(
                                    function
                                            .instructions(each -> needed.contains(each)
                                                    && !isRepeatable(each)
                                                    && precedes(each, point))
                                            .stream(),
                                    phis(point).stream())
                            .toList();
                });
    }

    private static Set<Value> closure(
            List<? extends Value> roots, java.util.function.Function<Value, List<Value>> next) {
        Set<Value> found = new HashSet<>(roots);
        Deque<Value> open = new ArrayDeque<>(found);
        while (!open.isEmpty()) {
            next.apply(open.pop()).stream().filter(found::add).forEach(open::add);
        }
        return found;
    }

    private List<Value> sources(Value value) {
        return value instanceof Instruction phi && phi.op() == Op.PHI
                ? Loops.whole(phi, function).operands()
                : value.operands();
    }

    /** The values on which it depends where the function goes, what it accesses and, if asked, where its flags are broken. */
    Set<Value> steering(boolean withFlags) {
        return closure(
                function.instructions().stream()
                        .flatMap(each -> switch (each.op()) {
                            case LOAD, STORE -> Stream.of(each.operands().getLast());
                            case BR, SWITCH, ASSUME, UDIV, SDIV, UREM, SREM -> each.operands().stream();
                            case SHL, LSHR, ASHR -> withFlags ? each.operands().stream() : Stream.<Value>empty();
                            default ->
                                withFlags && !each.flags().isEmpty() ? each.operands().stream() : Stream.<Value>empty();
                        })
                        .toList(),
                this::sources);
    }

    /** The one parameter or global into whose object a pointer leads. */
    Value base(Value pointer) {
        List<Value> bases = closure(List.of(pointer), value -> isStep(value) ? sources(value) : List.of()).stream()
                .filter(value -> value.type().equals(Type.PTR) && !isStep(value) && !(value instanceof Value.Poison))
                .toList();
        if (bases.size() != 1 || !(bases.getFirst() instanceof Variable || bases.getFirst() instanceof Value.Global)) {
            throw Refusal.unsupported(0, "induction over a pointer that does not come from one parameter or global");
        }
        return bases.getFirst();
    }

    private static boolean isStep(Value value) {
        return value.type().equals(Type.PTR)
                && value instanceof Instruction each
                && (each.op() == Op.GETELEMENTPTR || each.op() == Op.PHI || each.op() == Op.SELECT);
    }

    /** What is known first comes first, so that an equality explains a value by earlier ones. */
    List<Watched> watched(String point) {
        return watched.computeIfAbsent(point, _ -> {
            Map<Value, Role> roles = new LinkedHashMap<>();
            BiConsumer<Role, Stream<? extends Value>> add =
                    (role, values) -> values.filter(each -> isKnown(each, point) && fitsWords(each.type()))
                            .forEach(each -> roles.putIfAbsent(each, role));
            List<Instruction> near = Stream.concat(
                            function.instructions(each -> precedes(each, point)).stream(),
                            piece(point).stream().flatMap(block -> block.instructions().stream()))
                    .toList();
            add.accept(
                    Role.INPUT,
                    Stream.concat(
                            function.variables().stream(),
                            Graph.all(Value.Global.class, function.instructions()).stream()));
            if (headers.contains(point)) {
                add.accept(Role.STATE, state(point).stream().filter(each -> precedes(each, point)));
                Stream<Value> compared = function.instructions(each -> each.op() == Op.ICMP).stream()
                        .flatMap(each -> each.operands().stream());
                add.accept(
                        Role.LIMIT,
                        Stream.concat(compared, phis(point).stream().flatMap(each -> each.operands().stream()))
                                .filter(each -> precedes(each, point)
                                        && each.type().members().isEmpty()));
                add.accept(Role.STATE, phis(point).stream());
                add.accept(Role.CONTENT, near.stream().filter(each -> each.op() == Op.LOAD && !precedes(each, point)));
                add.accept(Role.SUMMARY, reductions(point));
                add.accept(
                        Role.CONDITION,
                        near.stream()
                                .filter(each -> each.op() == Op.BR || each.op() == Op.ASSUME)
                                .flatMap(each -> each.operands().stream()));
            }
            return roles.entrySet().stream()
                    .map(each -> new Watched(each.getKey(), each.getValue()))
                    .toList();
        });
    }

    /** Sums need none, as they are linear. */
    private Stream<Value> reductions(String header) {
        return function
                .instructions(each -> each.op().isReduction() && each.op() != Op.REDUCE_ADD && isRepeatable(each))
                .stream()
                .flatMap(reduction -> {
                    List<Value> feeding = Graph.values(reduction.operands());
                    return phis(header).stream()
                            .filter(phi -> feeding.contains(phi)
                                    && phi.type().equals(reduction.operand(0).type()))
                            .map(Value.class::cast)
                            .reduce((one, other) ->
                                    Instruction.of(reduction.op().base(), one, other))
                            .map(all -> reduction.withOperands(List.of(all)))
                            .stream();
                });
    }

    static boolean fitsWords(Type type) {
        return type.leaves().stream().allMatch(leaf -> leaf.equals(Type.PTR) || leaf.bits() <= Long.SIZE);
    }

    private boolean isKnown(Value value, String point) {
        List<Instruction> state = state(point);
        return closure(List.of(value), each -> state.contains(each) ? List.of() : each.operands()).stream()
                .allMatch(part -> !(part instanceof Instruction each)
                        || state.contains(each)
                        || isRepeatable(each)
                        || (each.op() == Op.LOAD && !precedes(each, point)));
    }
}
