package dev.foldsmith.mine;

import dev.foldsmith.discover.Cutter;
import dev.foldsmith.host.HostFunction;
import dev.foldsmith.host.HostLoop;
import dev.foldsmith.host.Statement;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Cuts the graphs out of a tree and groups them by shape. It keeps a bounded amount for each shape, and nothing for a site. */
public final class Census {
    /** Most folds lie in a graph of this size, where the sites of many larger graphs count together. */
    private static final int SMALL_GRAPH = 3;

    /** Enough to show which constants a fold needs. The rarer graphs of a shape are forgotten. */
    private static final int VARIANTS = 8;

    private static final Comparator<Group.Variant> MOST_FREQUENT =
            Comparator.comparingInt(Group.Variant::sites).reversed().thenComparing(Group.Variant::source);

    private final Map<String, Group> groups = new TreeMap<>();

    /** For each shape, how often the current module has each graph. */
    private final Map<String, Map<String, Integer>> inModule = new ConcurrentHashMap<>();

    private Census() {}

    /** The groups with most sites come first. */
    public static List<Group> of(Tree tree, Consumer<Tree.Member> progress) {
        Census census = new Census();
        tree.visit((_, function) -> census.cut(function), member -> {
            census.inModule.forEach(census::add);
            census.inModule.clear();
            progress.accept(member);
        });
        return census.groups.values().stream()
                .sorted(Comparator.comparingInt(Group::sites).reversed())
                .toList();
    }

    private void cut(HostFunction function) {
        HostLoop.forEach(function, loop -> loop.bare().ifPresent(cut -> count(cut.function())));
        Cutter cutter = Cutter.withContext(function);
        for (Statement root : function.backwards()) {
            cutter.cut(root, Cutter.MAX_INSTRUCTIONS).ifPresent(graph -> {
                count(graph);
                if (Graph.instructions(graph.result().orElseThrow()).size() > SMALL_GRAPH) {
                    cutter.cut(root, SMALL_GRAPH).ifPresent(this::count);
                }
            });
        }
    }

    private void count(Function graph) {
        inModule.computeIfAbsent(Shape.of(graph), _ -> new ConcurrentHashMap<>())
                .merge(GraphText.print(graph), 1, Integer::sum);
    }

    private void add(String shape, Map<String, Integer> counts) {
        Group before = groups.getOrDefault(shape, new Group(0, List.of()));
        int sites = before.sites()
                + counts.values().stream().mapToInt(Integer::intValue).sum();
        before.variants().forEach(variant -> counts.merge(variant.source(), variant.sites(), Integer::sum));
        groups.put(
                shape,
                new Group(
                        sites,
                        counts.entrySet().stream()
                                .map(each -> new Group.Variant(each.getKey(), each.getValue()))
                                .sorted(MOST_FREQUENT)
                                .limit(VARIANTS)
                                .toList()));
    }
}
