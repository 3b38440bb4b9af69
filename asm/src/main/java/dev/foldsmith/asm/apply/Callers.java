package dev.foldsmith.asm.apply;

import dev.foldsmith.asm.isa.InstructionSet;
import dev.foldsmith.asm.isa.Places;
import dev.foldsmith.asm.pattern.Listing;
import dev.foldsmith.asm.pattern.PlaceNames;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** What callers may read after a return. A convention tells only where its function's label is the one way in. */
final class Callers {
    private final FlowGraph graph;
    private final NavigableMap<Integer, Listing.Entry> liveOuts = new TreeMap<>();
    /** The statements that another function jumps to. */
    private final BitSet sideEntries = new BitSet();

    private Callers(FlowGraph graph, Listing listing) {
        this.graph = graph;
        listing.entries().stream()
                .filter(entry -> entry.value("live-out").isPresent())
                .forEach(entry -> liveOuts.put(entry.start(), entry));
        for (int node = 0; node < graph.nodes.size(); node++) {
            int function = graph.starts.previousSetBit(node);
            graph.likelyTarget(node).stream()
                    .filter(target -> graph.starts.previousSetBit(target) != function)
                    .forEach(sideEntries::set);
        }
    }

    /** For the place of each return. */
    static Map<Integer, Places> of(FlowGraph graph, Listing listing) {
        Callers callers = new Callers(graph, listing);
        Map<Integer, Places> reads = new HashMap<>();
        for (int from = 0, to; from < graph.nodes.size(); from = to) {
            int next = graph.starts.nextSetBit(from + 1);
            to = next < 0 ? graph.nodes.size() : next;
            int[] returns = IntStream.range(from, to)
                    .filter(node -> graph.nodes.get(node).role() == FlowGraph.Role.RETURN)
                    .toArray();
            if (returns.length > 0) {
                Places read = callers.hasOneWayIn(from, callers.lastInstruction(to) + 1)
                        ? callers.reads(from, to)
                        : Places.ALL;
                IntStream.of(returns).forEach(node -> reads.put(node, read));
            }
        }
        return reads;
    }

    private int lastInstruction(int end) {
        int last = end - 1;
        while (graph.nodes.get(last).entry().kind() != Listing.Kind.INSTRUCTION) {
            last--;
        }
        return last;
    }

    /** A label of data, or one in a section that is left for the one before, stands amid another function's code. */
    private boolean hasOneWayIn(int from, int to) {
        List<FlowGraph.Node> body = graph.nodes.subList(from + 1, to);
        return graph.starts.get(from)
                && sideEntries.get(from + 1, to).isEmpty()
                && body.stream()
                        .filter(node -> node.role() != FlowGraph.Role.INERT)
                        .limit(1)
                        .noneMatch(node -> node.entry().kind() == Listing.Kind.DIRECTIVE)
                && body.stream()
                        .noneMatch(node -> node.role() == FlowGraph.Role.ENTRY
                                || (node.role() == FlowGraph.Role.OPEN
                                        && !node.entry().text().startsWith(".L"))
                                || node.entry().isDirective(".popsection", ".previous"));
    }

    /** A caller in the same file may also rely on the registers that a function never writes. */
    private Places reads(int from, int to) {
        InstructionSet.Convention convention = graph.isa.convention();
        String name = graph.nodes.get(from).entry().text();
        Places live = stated(from, to)
                .orElse(graph.labels.hasOwnConvention(name) ? Places.ALL : convention.results())
                .or(convention.preserved());
        Places written = graph.nodes.subList(from, to).stream()
                .map(FlowGraph.Node::known)
                .filter(Objects::nonNull)
                .map(known -> known.footprint().writes())
                .reduce(Places.FLAGS, Places::or);
        return graph.labels.isReferredTo(name) ? live.or(Places.ALL.without(written)) : live;
    }

    /** A comment below the last instruction may be meant for the next function, so it counts for neither. */
    private Optional<Places> stated(int from, int to) {
        int lastLine = graph.nodes.get(lastInstruction(to)).entry().line();
        int end = to < graph.nodes.size() ? graph.nodes.get(to).entry().start() : Integer.MAX_VALUE;
        return liveOuts.subMap(graph.nodes.get(from).entry().start(), end).values().stream()
                .filter(comment -> comment.line() <= lastLine)
                .map(comment ->
                        PlaceNames.read(graph.isa, comment.value("live-out").orElseThrow(), comment.line()))
                .reduce(Places::or);
    }
}
