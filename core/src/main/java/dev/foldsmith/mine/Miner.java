package dev.foldsmith.mine;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.clock.Deadline;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.rewrite.Rewriter;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.verify.Verifier;
import dev.foldsmith.workflow.Options;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Turns groups into folds, in rounds. A round searches its graphs, keeps the cores that are new and lasting, and
 * generalizes those. Later rounds skip what its rules cover, so the folds do not depend on the number of threads.
 */
public final class Miner {
    /** Rounds start small, so that a short budget ends in rules, and double until they are worth a start of opt. */
    private static final int FIRST_ROUND = 32;

    private static final int FULL_ROUND = 512;

    /** Where this many rules leave cores of their shape uncovered, each further one would hold for a few constants only. */
    private static final int JOBS_PER_SHAPE = 2;

    /** Each further instance of a job is proved and rewritten once. */
    private static final int INSTANCES = 8;

    /** A job's budget grows with its sites. Most rules need less than the least, and hard ones take all they get. */
    private static final long LEAST_JOB_MILLIS = 1500;

    private static final long JOB_MILLIS_PER_SITE = 100;
    private static final long MOST_JOB_MILLIS = 8000;

    /** Relatives take as long as the rule itself, and most folds have only a site or two. */
    private static final int SITES_FOR_FAMILY = 4;

    private final Prospecting prospecting;
    private final Novelty novelty;
    private final Verifier verifier;
    private final Options options;
    private final Journal journal;
    private final Map<String, Integer> jobs = new HashMap<>();
    private final List<Fold> folds = new ArrayList<>();
    private final Map<Fold.Gain, Rewriter> known = new EnumMap<>(Fold.Gain.class);

    /** How far a run has come: the attempts that are left, and the folds so far. */
    public record Status(int open, List<Fold> folds) {}

    /** A proved pair, the attempt that led to it, and how many sites that one's graph has. */
    private record Core(Attempt attempt, int sites, String text, Pair pair) {
        Fold.Gain gain() {
            return attempt.approach().gain();
        }

        int size() {
            return pair.source().size();
        }

        String shape() {
            return Shape.of(pair, gain());
        }
    }

    /** Of the options, the verifier, the machine and the model count. */
    public Miner(Prospecting prospecting, Novelty novelty, Verifier verifier, Options options, Journal journal) {
        this.prospecting = prospecting;
        this.novelty = novelty;
        this.verifier = verifier;
        this.options = options;
        this.journal = journal;
    }

    /** Goes on from the journal, whose folds are among the result. No work starts after the deadline. */
    public Status mine(List<Group> groups, Deadline deadline, Consumer<Status> progress) {
        Agenda agenda = new Agenda(groups, options.model().isNamed(), journal::isDone);
        learn(journal.folds());
        int cutShort = 0;
        for (int round = FIRST_ROUND;
                agenda.size() > 0 && !deadline.hasPassed();
                round = Math.min(2 * round, FULL_ROUND)) {
            progress.accept(new Status(agenda.size(), List.copyOf(folds)));
            int open = agenda.size();
            int before = folds.size();
            Set<Attempt> done = new LinkedHashSet<>();
            List<Core> cores = new ArrayList<>(search(agenda.take(round), agenda, deadline, done));
            List<Attempt> siblings = cores.stream()
                    .flatMap(core -> agenda.takeSiblings(core.attempt()).stream())
                    .toList();
            cores.addAll(search(siblings, agenda, deadline, done));
            generalize(cores, deadline, done);
            journal.add(List.copyOf(done), folds.subList(before, folds.size()));
            cutShort += open - agenda.size() - done.size();
        }
        return new Status(agenda.size() + cutShort, List.copyOf(folds));
    }

    /** The new and lasting cores. The attempts that were made, or that a rule spares, are added to those that are done. */
    private List<Core> search(List<Attempt> attempts, Agenda agenda, Deadline deadline, Set<Attempt> done) {
        Map<Boolean, List<Attempt>> covered = attempts.parallelStream()
                .collect(Collectors.partitioningBy(
                        each -> isCovered(each.source(), each.approach().gain())));
        Map<Attempt, String> answers = prospecting.search(requireNonNull(covered.get(false)), deadline);
        done.addAll(requireNonNull(covered.get(true)));
        done.addAll(answers.keySet());
        Map<String, Pair> pairs = new HashMap<>();
        List<Core> cores = new ArrayList<>();
        for (Attempt attempt : attempts) {
            String text = answers.getOrDefault(attempt, "");
            if (!text.isEmpty()) {
                cores.add(
                        new Core(attempt, agenda.sites(attempt), text, pairs.computeIfAbsent(text, PairParser::parse)));
            }
        }
        for (Fold.Gain gain : Fold.Gain.values()) {
            Set<Pair> kept = novelty.newAndLasting(
                    cores.stream()
                            .filter(core -> core.gain() == gain)
                            .map(Core::pair)
                            .distinct()
                            .toList(),
                    gain);
            cores.removeIf(core -> core.gain() == gain && !kept.contains(core.pair()));
        }
        return cores;
    }

    /**
     * One job for each shape, and then another for the cores that no rule covers yet. The smallest go first, since a
     * larger core is often one of them with more around it.
     */
    private void generalize(List<Core> cores, Deadline deadline, Set<Attempt> done) {
        List<Core> open = cores.stream()
                .filter(core ->
                        jobs.getOrDefault(core.shape(), 0) < JOBS_PER_SHAPE && !isCovered(core.text(), core.gain()))
                .toList();
        int smallest = open.stream().mapToInt(Core::size).min().orElse(0);
        Map<Prospecting.Order, List<Core>> orders = new LinkedHashMap<>();
        open.stream()
                .filter(core -> core.size() == smallest)
                .collect(Collectors.groupingBy(Core::shape, LinkedHashMap::new, Collectors.toList()))
                .forEach((shape, alike) -> {
                    jobs.merge(shape, 1, Integer::sum);
                    orders.put(order(alike), alike);
                });
        if (orders.isEmpty()) {
            return;
        }
        Map<Prospecting.Order, Prospecting.Yield> outcomes =
                prospecting.generalize(List.copyOf(orders.keySet()), deadline);
        List<Fold> found = new ArrayList<>();
        List<Core> others = new ArrayList<>(open);
        others.removeIf(core -> core.size() == smallest);
        orders.forEach((order, alike) -> {
            Prospecting.Yield outcome = outcomes.get(order);
            if (outcome != null) {
                Fold.of(alike.getFirst().pair(), outcome, alike.getFirst().gain())
                        .ifPresent(found::add);
                alike.stream()
                        .filter(core -> !core.text().equals(order.instance()))
                        .forEach(others::add);
            } else {
                alike.forEach(core -> done.remove(core.attempt()));
            }
        });
        learn(found);
        generalize(others, deadline, done);
    }

    /** The job for cores of one shape. Its rule covers the first, and as many others as it can. */
    private Prospecting.Order order(List<Core> alike) {
        long sites = alike.stream().mapToLong(Core::sites).sum();
        Options job = new Options(
                Math.min(LEAST_JOB_MILLIS + JOB_MILLIS_PER_SITE * sites, MOST_JOB_MILLIS),
                options.verifier(),
                Options.Proposing.SEARCH,
                alike.getFirst().gain().on(options.cost()),
                false);
        return new Prospecting.Order(
                alike.getFirst().text(),
                job.withFamily(sites >= SITES_FOR_FAMILY)
                        .covering(alike.stream()
                                .map(Core::text)
                                .distinct()
                                .skip(1)
                                .limit(INSTANCES)
                                .toList()));
    }

    /** What saves instructions is not searched for uOps either. */
    private boolean isCovered(String source, Fold.Gain gain) {
        Function graph = GraphText.parse(source).orElse(null);
        return graph != null
                && Stream.of(Fold.Gain.INSTRUCTIONS, gain)
                        .distinct()
                        .map(known::get)
                        .anyMatch(rules -> rules != null && rules.count(graph, Layout.DEFAULT) > 0);
    }

    private void learn(List<Fold> found) {
        folds.addAll(found);
        for (Fold.Gain gain : found.stream().map(Fold::gain).distinct().toList()) {
            known.put(
                    gain,
                    new Rewriter(
                            Fold.members(folds.stream()
                                    .filter(fold -> fold.gain() == gain)
                                    .toList()),
                            verifier));
        }
    }
}
