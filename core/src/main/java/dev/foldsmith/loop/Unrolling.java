package dev.foldsmith.loop;

import dev.foldsmith.clock.Deadline;
import dev.foldsmith.ir.Block;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Loops;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.semantics.Folder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Writes a function's first iterations out, as one copy of its blocks for each number of branches back so far. Arithmetic on
 * literals is folded on the way, so a loop with a fixed count leaves one straight run.
 */
public final class Unrolling {
    /** Where an unrolled function branches once it has no further copy. No block has this label. */
    public static final String CUT = "cut";

    /** Solvers walk terms by recursion, and seldom decide a larger function. */
    private static final int MAX_INSTRUCTIONS = 3000;

    private final Function function;
    private final Layout layout;
    private final int iterations;
    private final Map<String, Integer> order = new HashMap<>();
    private final Map<String, List<Edge>> edges = new HashMap<>();
    private final List<Block> copies = new ArrayList<>();
    private int size;

    /** A branch out of a copy of a block, and what each of the function's values is there. */
    private record Edge(Block from, String copy, Map<Value, Value> values) {}

    private Unrolling(Function function, Layout layout, int iterations) {
        this.function = function;
        this.layout = layout;
        this.iterations = iterations;
        function.blocks().forEach(block -> order.put(block.label(), order.size()));
    }

    /** Both functions up to so many branches back, unless that makes one too large. */
    public static Optional<Claim> of(Claim claim, int inSource, int inTarget) {
        Pair pair = claim.pair();
        return new Unrolling(pair.source(), pair.layout(), inSource)
                .unrolled()
                .flatMap(source -> new Unrolling(pair.target(), pair.layout(), inTarget)
                        .unrolled()
                        .map(target -> claim.withPair(new Pair(source, target, pair.layout()))));
    }

    /** The unrolled function, undefined where it is cut. Such a source makes no claim about longer runs. */
    public static Function excusingCut(Function unrolled) {
        List<Block> blocks = new ArrayList<>(unrolled.blocks());
        blocks.add(new Block(CUT, List.of(Instruction.of(Op.UNREACHABLE, Type.VOID, Detail.NONE))));
        return unrolled.withBlocks(blocks);
    }

    private Optional<Function> unrolled() {
        if (!function.hasLoop()) {
            return Optional.of(function.withBlocks(relabelled()));
        }
        edges.put(label(function.blocks().getFirst().label(), 0), List.of());
        for (int round = 0; !edges.isEmpty() && size <= MAX_INSTRUCTIONS; round++) {
            Deadline.check();
            for (Block block : function.blocks()) {
                List<Edge> entering = edges.remove(label(block.label(), round));
                if (entering != null) {
                    copy(block, round, entering);
                }
            }
        }
        return Optional.of(function.withBlocks(copies)
                        .withReturnAttributes(
                                function.returnAttributes().keeping(each -> !each.equals(Loops.SOME_PROGRESS))))
                .filter(_ -> edges.isEmpty());
    }

    /** No label of the user's may be taken for the cut. */
    private List<Block> relabelled() {
        Function renamed = Substitution.ofInstructions(each ->
                        each.op() == Op.PHI || each.op().isTerminator()
                                ? each.withDetail(new Detail.Names(each.names().stream()
                                        .map(name -> label(name, 0))
                                        .toList()))
                                : each)
                .apply(function);
        return renamed.blocks().stream()
                .map(block -> new Block(label(block.label(), 0), block.instructions()))
                .toList();
    }

    private static String label(String block, int round) {
        return block + "." + round;
    }

    private void copy(Block block, int round, List<Edge> entering) {
        List<Instruction> body = new ArrayList<>();
        Map<Value, Value> values = merged(block, entering, body);
        for (Instruction each : block.instructions()) {
            if (each.op() == Op.PHI || each.op() == Op.CARRY) {
                continue;
            }
            Instruction copy = copy(
                    each,
                    each.operands().stream()
                            .map(operand -> values.getOrDefault(operand, operand))
                            .toList());
            Optional<Value> folded = isExact(copy) ? Folder.value(copy, layout) : Optional.empty();
            values.put(each, folded.orElse(copy));
            if (folded.isEmpty()) {
                body.add(
                        copy.names().isEmpty() || !copy.op().isTerminator()
                                ? copy
                                : branch(copy, block, round, values));
            }
        }
        size += body.size();
        copies.add(new Block(label(block.label(), round), body));
    }

    /** Each copy is an instruction of its own, also where its operands stay the same. */
    private static Instruction copy(Instruction original, List<Value> operands) {
        return new Instruction(
                original.op(), original.type(), operands, original.flags(), original.detail(), original.attributes());
    }

    /** Folding what may choose would take a target's other results away. */
    private static boolean isExact(Instruction instruction) {
        return Points.isRepeatable(instruction)
                && instruction.operands().stream()
                        .allMatch(each -> each instanceof Literal && each.type().isInteger());
    }

    private Instruction branch(Instruction terminator, Block block, int round, Map<Value, Value> values) {
        Instruction kept = terminator.op() == Op.BR
                        && !terminator.operands().isEmpty()
                        && terminator.operand(0) instanceof Literal known
                ? Instruction.of(
                        Op.BR,
                        Type.VOID,
                        new Detail.Names(List.of(terminator.names().get(known.is(0) ? 1 : 0))))
                : terminator;
        List<String> labels = new ArrayList<>();
        for (String next : kept.names()) {
            int then = order.getOrDefault(next, 0) > order.getOrDefault(block.label(), 0) ? round : round + 1;
            String label = then > iterations ? CUT : label(next, then);
            if (then <= iterations && !labels.contains(label)) {
                edges.computeIfAbsent(label, _ -> new ArrayList<>())
                        .add(new Edge(block, label(block.label(), round), values));
            }
            labels.add(label);
        }
        return kept.withDetail(new Detail.Names(labels));
    }

    /** The values at the start of a copy, with a phi for each that differs between its edges. */
    private Map<Value, Value> merged(Block block, List<Edge> entering, List<Instruction> body) {
        Detail from = new Detail.Names(entering.stream().map(Edge::copy).toList());
        Map<Value, Value> values = new HashMap<>();
        for (Instruction each : function.instructions()) {
            boolean own = each.op() == Op.PHI && block.instructions().contains(each);
            if (!own
                    && (entering.isEmpty()
                            || each.type().equals(Type.VOID)
                            || !entering.stream().allMatch(edge -> edge.values().containsKey(each)))) {
                continue;
            }
            List<Value> incoming = entering.stream()
                    .map(edge -> {
                        Value value = own ? Loops.incoming(each, edge.from()) : each;
                        return edge.values().getOrDefault(value, value);
                    })
                    .toList();
            Set<Flag> flags = own ? each.flags() : Set.of();
            if (flags.isEmpty() && incoming.stream().allMatch(incoming.getFirst()::equals)) {
                values.put(each, incoming.getFirst());
            } else {
                body.add(new Instruction(Op.PHI, each.type(), incoming, flags, from, List.of()));
                values.put(each, body.getLast());
            }
        }
        return values;
    }
}
