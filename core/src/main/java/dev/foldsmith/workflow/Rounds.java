package dev.foldsmith.workflow;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.foldsmith.cost.Pricing;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.WidthCondition;
import dev.foldsmith.rule.WidthPredicate;
import dev.foldsmith.rule.Widths;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the events of a complete round mean for the rule and for the outcome. */
final class Rounds {
    private Rounds() {}

    static Progress close(Job job) {
        Progress progress = job.progress();
        String change = "";
        String proposer = "";
        List<Event.Accepted> accepted = job.all(Event.Accepted.class);
        List<Event.FannedOut> fanOuts = job.all(Event.FannedOut.class);
        Usage usage = fanOuts.isEmpty() ? Usage.NONE : fanOuts.getFirst().usage();
        List<String> notes = new ArrayList<>();
        if (!accepted.isEmpty()) {
            progress = (job.stage() == Stage.UNCOVERED ? progress.remembered() : progress).accept(accepted.getFirst());
            change = accepted.getFirst().draft().change();
            proposer = accepted.getFirst().draft().proposer();
        } else if (job.stage() == Stage.WIDTHS) {
            Rule narrow = job.opening().brief().requireRule();
            WidthTable table = table(narrow, job.all(Event.WidthsTried.class));
            Rule wider = widened(narrow, table, job.all(Event.WidthsTried.class));
            progress = progress.withRule(wider, hasOtherWidths(wider), table);
            change = hasOtherWidths(wider) ? "proved at " + wider.evidence().describeWidths() : "";
            if (job.opening().brief().recheck()) {
                notes.addAll(losses(job.opening().brief().formerWidths(), wider, table));
            }
            Progress searched = progress.searched();
            if (searched != null && Consultation.losesWidths(progress, requireNonNull(searched.rule()))) {
                progress = progress.settleOn(searched);
                change = "went back to the search's rule";
                notes.add("the model's rule is proved at fewer widths than the search's, which was kept");
            }
        } else if (!fanOuts.isEmpty() && !fanOuts.getFirst().predicate().isEmpty()) {
            Rule rule = job.opening().brief().requireRule();
            List<WidthCondition> predicate = fanOuts.getFirst().predicate();
            if (progress.widths().objection(rule, predicate).isEmpty()) {
                Rule bounded = Consultation.bounded(rule, predicate, progress.widths());
                progress = progress.withRule(bounded, hasOtherWidths(bounded), progress.widths());
                change = "holds where "
                        + predicate.stream().map(WidthCondition::describe).collect(joining(" && "));
                proposer = usage.model();
            }
        }
        fanOuts.forEach(fanOut -> notes.addAll(fanOut.notes()));
        job.all(Event.Faulted.class)
                .forEach(fault ->
                        notes.add("a worker failed in the stage '" + job.stage().label() + "': " + fault.reason()));
        Rule rule = progress.rule();
        long millis = Math.max(
                0, job.all(Event.class).stream().mapToLong(Event::millis).sum() - usage.waitMillis());
        return progress.record(
                new Round(
                        job.stage(),
                        change,
                        change.isEmpty() || rule == null ? "" : rule.text(),
                        proposer,
                        millis,
                        usage,
                        job.isCutShort()),
                notes);
    }

    /** Where a rule that is proved again turns out wrong, and where else it no longer has the proof that it claimed. */
    private static List<String> losses(List<Widths> former, Rule rule, WidthTable table) {
        List<Widths> lost = new ArrayList<>(former);
        lost.removeAll(Set.copyOf(rule.evidence().proved()));
        lost.removeAll(Set.copyOf(table.refuted()));
        List<String> notes = new ArrayList<>();
        if (!table.refuted().isEmpty()) {
            notes.add("the rule is refuted at " + Evidence.describe(table.refuted()) + ", which it now leaves out");
        }
        if (!lost.isEmpty()) {
            notes.add("the rule is no longer proved at " + Evidence.describe(lost));
        }
        return notes;
    }

    private static boolean hasOtherWidths(Rule rule) {
        return rule.evidence().proved().stream().anyMatch(widths -> !widths.equals(rule.instanceWidths()));
    }

    private static WidthTable table(Rule rule, List<Event.WidthsTried> chunks) {
        List<Widths> refuted =
                chunks.stream().flatMap(chunk -> chunk.refuted().stream()).toList();
        return new WidthTable(
                Stream.concat(
                                rule.evidence().proved().stream(),
                                chunks.stream().flatMap(chunk -> chunk.proved().stream()))
                        .distinct()
                        .filter(widths -> !refuted.contains(widths))
                        .toList(),
                refuted);
    }

    /** The freeze goes only where undef is proved safe at every width that the rule claims. */
    private static Rule widened(Rule rule, WidthTable table, List<Event.WidthsTried> chunks) {
        List<Widths> proved =
                chunks.stream().flatMap(chunk -> chunk.proved().stream()).toList();
        List<Widths> earlier = rule.evidence().proved();
        boolean undefSafe = proved.containsAll(earlier) && chunks.stream().allMatch(Event.WidthsTried::undefSafe);
        List<WidthCondition> predicate = new ArrayList<>(rule.widthConditions());
        predicate.addAll(WidthPredicate.learn(rule.instanceWidths(), table.proved(), table.refuted()));
        return rule.withWidthConditions(predicate)
                .with(new Evidence(
                        table.admitted(predicate),
                        !undefSafe,
                        rule.evidence().prover(),
                        Evidence.Confirmation.UNCHECKED));
    }

    static Outcome outcome(Job job, Progress progress) {
        boolean recheck = job.opening().brief().recheck();
        return switch (job.stage() == Stage.DISCOVER
                ? job.events().getLast()
                : job.events().getFirst()) {
            case Event.Confirmed confirmed
            when confirmed.refutation() == null
                    && requireNonNull(progress.rule()).evidence().proved().isEmpty() ->
                failure(job, progress, Status.UNKNOWN, "the rule is proved at no width that it admits");
            case Event.Confirmed confirmed
            when confirmed.refutation() == null -> {
                Rule rule = requireNonNull(progress.rule());
                yield new Outcome(
                        progress.broader() && !recheck ? Status.GENERALIZED : Status.UNCHANGED,
                        "",
                        Map.of(),
                        rule.with(rule.evidence().with(confirmed.confirmation())),
                        confirmed.proof(),
                        progress.instancePricing(),
                        progress.rulePricing(),
                        progress.trail(),
                        progress.notes(),
                        progress.millis(),
                        isExhausted(job, progress));
            }
            case Event.Confirmed refuted ->
                failure(job, progress, recheck ? Status.INVALID : Status.FAILED, requireNonNull(refuted.refutation()));
            case Event.Rejected rejected ->
                failure(
                        job,
                        progress,
                        status(rejected.cause()),
                        rejected.reason(),
                        rejected.counterexample(),
                        rejected.pricing());
            case Event.FannedOut _ -> failure(job, progress, Status.UNKNOWN, "no cheaper target was found");
            case Event.Faulted fault -> failure(job, progress, Status.FAILED, fault.reason());
            case Event other ->
                failure(
                        job,
                        progress,
                        Status.FAILED,
                        "unexpected event " + other.getClass().getSimpleName());
        };
    }

    private static Outcome failure(Job job, Progress progress, Status status, String reason) {
        return failure(job, progress, status, reason, Map.of(), null);
    }

    private static Outcome failure(
            Job job,
            Progress progress,
            Status status,
            String reason,
            Map<String, String> counterexample,
            @Nullable Pricing pricing) {
        return new Outcome(
                status,
                reason,
                counterexample,
                null,
                "",
                pricing,
                null,
                progress.trail(),
                progress.notes(),
                progress.millis(),
                isExhausted(job, progress));
    }

    private static boolean isExhausted(Job job, Progress progress) {
        return Budget.forSearch(job.opening().brief().options(), progress) <= 0
                || progress.trail().stream().anyMatch(Round::cutShort);
    }

    private static Status status(Event.Rejected.Cause cause) {
        return switch (cause) {
            case MALFORMED -> Status.MALFORMED;
            case UNSUPPORTED -> Status.UNSUPPORTED;
            case INVALID, VACUOUS -> Status.INVALID;
            case UNPROFITABLE -> Status.UNPROFITABLE;
            case UNKNOWN, MISSES_INSTANCE, NOT_BROADER -> Status.UNKNOWN;
        };
    }
}
