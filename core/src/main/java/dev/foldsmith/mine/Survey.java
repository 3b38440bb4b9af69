package dev.foldsmith.mine;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.discover.Cutter;
import dev.foldsmith.host.HostFunction;
import dev.foldsmith.host.HostLoop;
import dev.foldsmith.host.Statement;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.rewrite.Rewriter;
import dev.foldsmith.rule.Family;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.verify.Verifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Finds the sites of folds in a second pass over the tree, measures what they save there, and ranks them. */
public final class Survey {
    /** With these many of a project's sites a reviewer can judge a fold. {@code impact} lists all. */
    private static final int PLACES_PER_PROJECT = 5;

    /** The distinct graphs of one fold on which its saving is measured. */
    private static final int SAMPLES = 32;

    /** Room for a rule's source, and for what InstCombine may then do with its operands. */
    private static final int SITE_GRAPH = 2 * Cutter.MAX_INSTRUCTIONS;

    /** A site that several rules match counts for the one that saves most, and then for the plainest. */
    private static final Comparator<Rule> BETTER = Comparator.comparingInt(
                    (Rule rule) -> rule.target().size() - rule.source().size())
            .thenComparingInt(rule -> rule.conditions().size());

    private final Novelty novelty;
    private final Verifier verifier;

    /** One root that a fold matches, with the graph under it. */
    private record Hit(int line, String function, String graph) {}

    /** What is kept of one fold's sites. */
    private static final class Tally {
        final Fold fold;
        final List<Rule> inLlvm;
        final Map<String, List<Place>> places = new TreeMap<>();
        final Map<String, Integer> samples = new LinkedHashMap<>();
        final NavigableSet<Hit> inModule = new ConcurrentSkipListSet<>(Comparator.comparingInt(Hit::line));
        int sites;
        int saved;

        /** The relatives that LLVM has leave the family. Where it did not apply them, it had a reason. */
        Tally(Fold whole, Set<Rule> known) {
            List<Rule> relatives = whole.family().relatives();
            Family lacking = Family.of(
                    whole.family().lead(),
                    relatives.stream().filter(rule -> !known.contains(rule)).toList());
            this.fold = new Fold(whole.pair(), lacking, whole.proof(), whole.gain());
            this.inLlvm = relatives.stream().filter(known::contains).toList();
        }

        void close(Tree.Member module) {
            for (Hit hit : inModule) {
                sites++;
                List<Place> own = places.computeIfAbsent(module.project(), _ -> new ArrayList<>());
                if (own.size() < PLACES_PER_PROJECT) {
                    own.add(new Place(module.file(), hit.line(), hit.function(), ""));
                }
                if (samples.size() < SAMPLES || samples.containsKey(hit.graph())) {
                    samples.merge(hit.graph(), 1, Integer::sum);
                }
            }
            inModule.clear();
        }

        /** A fold that many projects need is worth more than one that a single unrolled loop does. */
        long merit() {
            return (long) (fold.gain() == Fold.Gain.UOPS ? sites : saved) * places.size();
        }

        List<Place> inTurn() {
            return IntStream.range(0, PLACES_PER_PROJECT)
                    .boxed()
                    .flatMap(nth -> places.values().stream()
                            .flatMap(own -> own.stream().skip(nth).limit(1)))
                    .toList();
        }
    }

    public Survey(Novelty novelty, Verifier verifier) {
        this.novelty = novelty;
        this.verifier = verifier;
    }

    /** The best first, and those for the back end last. A fold that gains nothing in this tree is left out. */
    public List<Ranked> rank(List<Fold> folds, Tree tree, Consumer<Tree.Member> progress) {
        // Folds from the journal were new to the opt of that time.
        Set<Rule> inLlvm = novelty.inLlvm(Fold.members(folds));
        List<Fold> merged = Merging.merged(
                folds.stream()
                        .filter(fold -> !inLlvm.contains(fold.family().lead()))
                        .toList(),
                verifier);
        List<Tally> tallies =
                merged.stream().map(fold -> new Tally(fold, inLlvm)).toList();
        if (tallies.isEmpty()) {
            return List.of();
        }
        count(tallies, tree, progress);
        measure(tallies);
        List<Tally> best = tallies.stream()
                .filter(tally -> tally.merit() > 0)
                .sorted(Comparator.comparing((Tally tally) -> tally.fold.gain())
                        .thenComparingLong(tally -> -tally.merit())
                        .thenComparingInt(
                                tally -> tally.fold.family().lead().text().length()))
                .toList();
        Map<Place, Place> located = DebugLines.locate(
                best.stream().flatMap(tally -> tally.inTurn().stream()).toList(), tree);

        List<Ranked> ranked = new ArrayList<>();
        for (Tally tally : best) {
            ranked.add(new Ranked(
                    ranked.size() + 1,
                    tally.fold,
                    tally.sites,
                    tally.saved,
                    List.copyOf(tally.places.keySet()),
                    tally.inTurn().stream()
                            .map(place -> located.getOrDefault(place, place))
                            .toList(),
                    tally.inLlvm));
        }
        return ranked;
    }

    private void count(List<Tally> tallies, Tree tree, Consumer<Tree.Member> progress) {
        IdentityHashMap<Rule, Tally> owners = new IdentityHashMap<>();
        tallies.forEach(tally -> tally.fold.family().members().forEach(rule -> owners.put(rule, tally)));
        Rewriter rewriter = new Rewriter(
                Fold.members(tallies.stream().map(tally -> tally.fold).toList()), verifier);
        tree.visit(
                (_, function) -> {
                    Cutter cutter = Cutter.withContext(function);
                    Map<Statement, Rule> best = new HashMap<>();
                    rewriter.matches(function, (rule, root) -> best.merge(root, rule, BinaryOperator.minBy(BETTER)));
                    best.forEach((root, rule) -> requireNonNull(owners.get(rule))
                            .inModule
                            .add(new Hit(
                                    root.line,
                                    function.name,
                                    (rule.pair().hasLoop() ? loopAt(root, function) : cutter.cut(root, SITE_GRAPH))
                                            .map(GraphText::print)
                                            .orElse(""))));
                },
                module -> {
                    tallies.forEach(tally -> tally.close(module));
                    progress.accept(module);
                });
    }

    /**
     * A site's graph keeps its facts and its values' other users, so what stays at the site stays there too. The sites in
     * one graph share its saving.
     */
    private void measure(List<Tally> tallies) {
        Map<Tally, Map<Pair, Double>> rewritten = new LinkedHashMap<>();
        for (Tally tally : tallies) {
            Rewriter rewriter = new Rewriter(tally.fold.family().members(), verifier);
            Map<Pair, Double> pairs = rewritten.computeIfAbsent(tally, _ -> new LinkedHashMap<>());
            tally.samples.forEach((graph, sites) -> {
                Function before = GraphText.parse(graph).orElse(null);
                if (before != null) {
                    rewriter.apply(before, Layout.DEFAULT)
                            .ifPresent(after -> pairs.put(
                                    new Pair(before, after, Layout.DEFAULT),
                                    (double) sites / rewriter.count(before, Layout.DEFAULT)));
                }
            });
        }
        Map<Pair, Integer> saved = novelty.savedAfterInstCombine(rewritten.values().stream()
                .flatMap(pairs -> pairs.keySet().stream())
                .toList());
        rewritten.forEach((tally, pairs) -> {
            long sampled = tally.samples.values().stream()
                    .mapToLong(Integer::longValue)
                    .sum();
            double total = pairs.entrySet().stream()
                    .mapToDouble(each -> each.getValue() * saved.getOrDefault(each.getKey(), 0))
                    .sum();
            tally.saved = sampled == 0 ? 0 : (int) Math.round(total * tally.sites / sampled);
        });
    }

    private static Optional<Function> loopAt(Statement root, HostFunction function) {
        List<Function> found = new ArrayList<>();
        HostLoop.forEach(
                function,
                loop -> loop.cuts()
                        .filter(cut -> cut.root() == root)
                        .limit(1)
                        .forEach(cut -> found.add(cut.function())));
        return found.stream().findFirst();
    }
}
