package dev.foldsmith.cli;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.input.Instance;
import dev.foldsmith.ir.Value;
import dev.foldsmith.proof.WeakestPrecondition;
import dev.foldsmith.proof.Weakness;
import dev.foldsmith.rule.ProofMethod;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.workflow.Round;
import dev.foldsmith.workflow.Stage;
import dev.foldsmith.workflow.Status;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Sums up results as the tables of {@code bench}. It keeps a few numbers for each result, and no rules. */
final class Tally {
    private static final List<String> DOMAINS = List.of("integer", "float", "memory", "vector", "branch", "unread");
    private static final String LISTED = "none: listed widths";
    private static final List<Stage> CHECKS = List.of(Stage.INSTANCE, Stage.CONFIRM);

    /** The paper's strategies have a row even where no rule gave them work. */
    private static final Set<Stage> PAPERS = EnumSet.range(Stage.PRUNE, Stage.FLAGS);

    private final Map<String, List<String>> statusesByDomain = new TreeMap<>();
    private final Map<Stage, List<Long>> elementsByStage = new EnumMap<>(Stage.class);
    private final Map<Stage, List<Long>> millisByStage = new EnumMap<>(Stage.class);
    private final Map<String, Integer> rulesByMethod = new HashMap<>();
    private final Map<String, Integer> preconditionsByVerdict = new TreeMap<>();
    private final List<Long> toFirstRule = new ArrayList<>();
    private final List<Long> toFinalRule = new ArrayList<>();
    private final List<Long> forWidths = new ArrayList<>();
    private final List<Long> inAll = new ArrayList<>();

    void add(Result result) {
        String domain = result.instance() instanceof Instance.Read read
                ? read.pair().domain().name().toLowerCase(Locale.ROOT)
                : "unread";
        statusesByDomain.computeIfAbsent(domain, _ -> new ArrayList<>()).add(result.status());
        Map<Stage, Long> millis = new EnumMap<>(Stage.class);
        result.outcome().trail().forEach(round -> millis.merge(round.stage(), round.millis(), Long::sum));
        millis.forEach((stage, spent) ->
                millisByStage.computeIfAbsent(stage, _ -> new ArrayList<>()).add(spent));
        if (result.outcome().status() == Status.GENERALIZED) {
            addElements(result.outcome().trail(), result.rules());
            addMilestones(result.outcome().trail());
            ProofMethod method =
                    requireNonNull(result.outcome().rule()).evidence().everyWidth();
            rulesByMethod.merge(method == null ? LISTED : method.label(), 1, Integer::sum);
            addPrecondition(requireNonNull(result.outcome().rule()));
            forWidths.add(millis.getOrDefault(Stage.WIDTHS, 0L));
            inAll.add(result.outcome().millis());
        }
    }

    private void addPrecondition(Rule rule) {
        if (rule.conditions().stream().allMatch(Value::isConstant)) {
            WeakestPrecondition.check(rule)
                    .map(weakness -> switch (weakness) {
                        case Weakness.Weakest(Widths widths, boolean butForIdle) ->
                            "proved weakest at "
                                    + (widths.equals(rule.instanceWidths())
                                            ? "the instance's widths"
                                            : "narrower widths")
                                    + (butForIdle ? ", but for idle instructions" : "");
                        case Weakness.LeavesOut _ -> "leaves out a valid case";
                        case Weakness.Undecided _ -> "unknown";
                    })
                    .ifPresent(verdict -> preconditionsByVerdict.merge(verdict, 1, Integer::sum));
        }
    }

    private void addElements(List<Round> trail, List<Rule> rules) {
        Map<Stage, Long> elements = new EnumMap<>(Stage.class);
        for (int i = 1; i < rules.size(); i++) {
            Round round = trail.get(i);
            if (!round.change().isEmpty()) {
                elements.merge(
                        round.stage(), Contribution.of(round.stage(), rules.get(i - 1), rules.get(i)), Long::sum);
            }
        }
        elements.forEach((stage, count) ->
                elementsByStage.computeIfAbsent(stage, _ -> new ArrayList<>()).add(count));
    }

    private void addMilestones(List<Round> trail) {
        long first = -1;
        long untilWidths = 0;
        long spent = 0;
        for (Round round : trail) {
            spent += round.millis();
            first = first < 0 && !round.change().isEmpty() && !CHECKS.contains(round.stage()) ? spent : first;
            untilWidths += round.stage() == Stage.WIDTHS || round.stage() == Stage.CONFIRM ? 0 : round.millis();
        }
        toFirstRule.add(first < 0 ? spent : first);
        toFinalRule.add(untilWidths);
    }

    String tables() {
        return successes().toString() + contributions() + methods() + preconditions() + stages() + milestones();
    }

    private Table successes() {
        Table table = new Table("Success by domain", "domain", "pairs", "generalized", "others");
        List<String> all = new ArrayList<>();
        for (String domain : DOMAINS) {
            List<String> statuses = statusesByDomain.getOrDefault(domain, List.of());
            if (!statuses.isEmpty()) {
                addSuccesses(table, domain, statuses);
                all.addAll(statuses);
            }
        }
        addSuccesses(table, "all", all);
        return table;
    }

    private static void addSuccesses(Table table, String domain, List<String> statuses) {
        Map<String, Integer> counts = new TreeMap<>();
        statuses.forEach(status -> counts.merge(status, 1, Integer::sum));
        int generalized = counts.getOrDefault(Status.GENERALIZED.label(), 0);
        counts.remove(Status.GENERALIZED.label());
        table.add(
                domain,
                statuses.size(),
                generalized,
                String.join(
                        ", ",
                        counts.entrySet().stream()
                                .map(count -> count.getValue() + " " + count.getKey())
                                .toList()));
    }

    private Table contributions() {
        Table table = new Table(
                "What each strategy contributed to the generalized pairs", "strategy", "effective", "affected", "unit");
        for (Stage stage : Stage.values()) {
            if (PAPERS.contains(stage) || (millisByStage.containsKey(stage) && !CHECKS.contains(stage))) {
                List<Long> elements = elementsByStage.getOrDefault(stage, List.of());
                table.add(stage.label(), elements.size() + "/" + inAll.size(), sum(elements), Contribution.unit(stage));
            }
        }
        return table;
    }

    private Table methods() {
        Table table = new Table("What proved the generalized rules for every width", "method", "rules");
        Stream.concat(Arrays.stream(ProofMethod.values()).map(ProofMethod::label), Stream.of(LISTED))
                .forEach(method -> table.add(method, rulesByMethod.getOrDefault(method, 0)));
        return table;
    }

    private Table preconditions() {
        Table table = new Table("The preconditions over constants alone", "verdict", "rules");
        preconditionsByVerdict.forEach(table::add);
        return table;
    }

    private Table stages() {
        Table table = times("Worker time by stage, over the pairs that reached it (ms)", "stage");
        millisByStage.forEach((stage, millis) -> addTimes(table, stage.label(), millis));
        return table;
    }

    private Table milestones() {
        Table table = times("Worker time for the generalized pairs (ms)", "part");
        addTimes(table, "to the first proved generalization", toFirstRule);
        addTimes(table, "the whole search, without further widths", toFinalRule);
        addTimes(table, "proving further widths", forWidths);
        addTimes(table, "in all", inAll);
        return table;
    }

    private static Table times(String title, String heading) {
        return new Table(title, heading, "median", "90th percentile", "longest", "total");
    }

    private static void addTimes(Table table, String label, List<Long> millis) {
        List<Long> sorted = millis.stream().sorted().toList();
        if (!sorted.isEmpty()) {
            table.add(label, percentile(sorted, 50), percentile(sorted, 90), sorted.getLast(), sum(sorted));
        }
    }

    /** By nearest rank. */
    private static long percentile(List<Long> sorted, int percent) {
        return sorted.get(Math.ceilDiv(sorted.size() * percent, 100) - 1);
    }

    private static long sum(List<Long> numbers) {
        return numbers.stream().mapToLong(Long::longValue).sum();
    }
}
