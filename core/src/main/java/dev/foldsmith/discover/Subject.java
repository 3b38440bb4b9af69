package dev.foldsmith.discover;

import dev.foldsmith.host.HostLoop;
import dev.foldsmith.host.HostModule;
import dev.foldsmith.host.Statement;
import dev.foldsmith.input.Instance;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Type;
import dev.foldsmith.syntax.Printer;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * A source whose target is sought. Its instance's own target is never shown to the search.
 *
 * @param occurrences how often a module has this graph, or 0 where the input named the source itself
 */
public record Subject(Instance instance, int occurrences) {
    /** How many of a module's graphs are tried, unless the user says otherwise. */
    public static final int DEFAULT_GRAPHS = 100;

    /**
     * The sources that an input names, or else the most frequent graphs of its module. The list is never empty.
     *
     * @param named what {@link InstanceReader#sources} reads in the input
     * @param module the input as text, which is asked for only where it is to be cut
     */
    public static List<Subject> of(String input, List<Instance> named, Supplier<String> module, int graphs) {
        boolean whole = named.isEmpty()
                || (named.size() == 1 && !isIntegerCode(named.getFirst()) && !isIntegerLoop(named.getFirst()));
        List<Cut> cuts = List.of();
        try {
            cuts = whole ? cuts(module.get()) : cuts;
        } catch (Refusal refusal) {
            return List.of(refused(input, refusal));
        }
        if (!cuts.isEmpty()) {
            return cuts.stream().limit(graphs).map(cut -> of(input, cut)).toList();
        }
        if (named.isEmpty()) {
            String cause = "there is no @src, and no integer expression of two instructions or more";
            return List.of(refused(input, Refusal.cannot(0, cause)));
        }
        return named.stream().map(instance -> new Subject(instance, 0)).toList();
    }

    public static Subject refused(String input, Refusal refusal) {
        return new Subject(new Instance.Refused(input, "", refusal), 0);
    }

    public static boolean isIntegerCode(Instance instance) {
        return instance instanceof Instance.Read read && read.pair().domain() == Pair.Domain.INTEGER;
    }

    private static boolean isIntegerLoop(Instance instance) {
        return instance instanceof Instance.Read read
                && read.pair().hasLoop()
                && read.pair().scalarTypes().stream().allMatch(Type::isInteger);
    }

    /** A graph, how often it occurs, and where it does first. */
    private record Cut(Function graph, int occurrences, int line) {
        Cut merge(Cut other) {
            return new Cut(graph, occurrences + other.occurrences, Math.min(line, other.line));
        }
    }

    /** The distinct graphs, the most frequent first. */
    private static List<Cut> cuts(String module) {
        Map<String, Cut> cuts = new ConcurrentHashMap<>();
        new HostModule(module).forEach(function -> {
            Cutter cutter = Cutter.ofIntegers(function);
            BiConsumer<Function, Statement> count = (graph, root) -> cuts.merge(
                    new Printer(Layout.DEFAULT).add("src", graph).toString(), new Cut(graph, 1, root.line), Cut::merge);
            for (Statement root : function.backwards()) {
                cutter.cut(root, Cutter.MAX_INSTRUCTIONS).ifPresent(graph -> count.accept(graph, root));
            }
            HostLoop.forEach(function, loop -> loop.bare().ifPresent(cut -> count.accept(cut.function(), cut.root())));
        });
        return cuts.values().stream()
                .sorted(Comparator.comparingInt(Cut::occurrences).reversed().thenComparingInt(Cut::line))
                .toList();
    }

    private static Subject of(String module, Cut cut) {
        return new Subject(
                new Instance.Read(module, "_line" + cut.line(), new Pair(cut.graph(), cut.graph(), Layout.DEFAULT)),
                cut.occurrences());
    }
}
