package dev.foldsmith.discover;

import dev.foldsmith.host.ExpressionGraphs;
import dev.foldsmith.input.Instance;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import java.util.List;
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
        boolean whole = named.isEmpty() || (named.size() == 1 && !isIntegerCode(named.getFirst()));
        List<ExpressionGraphs.Cut> cuts = List.of();
        try {
            cuts = whole ? ExpressionGraphs.of(module.get()) : cuts;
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

    private static Subject of(String module, ExpressionGraphs.Cut cut) {
        return new Subject(
                new Instance.Read(module, "_line" + cut.line(), new Pair(cut.graph(), cut.graph(), Layout.DEFAULT)),
                cut.occurrences());
    }
}
