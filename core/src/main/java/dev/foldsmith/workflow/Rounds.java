package dev.foldsmith.workflow;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.foldsmith.cost.Pricing;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.ProofMethod;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.WidthCondition;
import dev.foldsmith.rule.WidthPredicate;
import dev.foldsmith.rule.Widths;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What the events of a complete round mean for the rule and for the outcome. */
public final class Rounds {
    /** Only the built-in verifier proves every width. */
    private static final String BUILTIN = "builtin";

    private Rounds() {}

    static Progress close(Job job) {
        Progress progress = job.progress();
        String change = "";
        String proposer = "";
        List<Event.Accepted> accepted = job.all(Event.Accepted.class);
        List<Event.FannedOut> fanOuts = job.all(Event.FannedOut.class);
        Usage usage = fanOuts.isEmpty() ? Usage.NONE : fanOuts.getFirst().usage();
        List<String> notes = new ArrayList<>();
        if (job.stage().seeksRelatives()) {
            Kin kin = progress.kin().after(job);
            int gained = kin.members().size() - progress.kin().members().size();
            progress = progress.with(kin);
            change = gained == 0 ? "" : "proved " + gained + (gained == 1 ? " relative" : " relatives");
            proposer = gained == 0 ? "" : kin.members().getLast().proposer();
            notes.addAll(Kin.notes(job));
        } else if (!accepted.isEmpty()) {
            progress = (job.stage() == Stage.UNCOVERED ? progress.remembered() : progress).accept(accepted.getFirst());
            change = accepted.getFirst().draft().change();
            proposer = accepted.getFirst().draft().proposer();
            if (job.stage() == Stage.PRECONDITION) {
                notes.add("without a precondition the pair is invalid: "
                        + MissingPrecondition.refutation(job).reason());
            }
        } else if (job.stage() == Stage.WIDTHS) {
            Rule narrow = job.opening().brief().requireRule();
            WidthTable table = table(narrow, job.all(Event.WidthsTried.class));
            Rule wider = widened(narrow, table, job.all(Event.WidthsTried.class));
            progress = progress.withRule(wider, hasOtherWidths(wider), table);
            change = hasOtherWidths(wider) ? "proved at " + wider.describeProvedWidths() : "";
            if (job.opening().brief().recheck()) {
                notes.addAll(Losses.notes(job.opening().brief().formerWidths(), wider, table));
            }
            Progress searched = progress.searched();
            Optional<String> loss = searched == null
                    ? Optional.empty()
                    : Consultation.lostWidth(progress, requireNonNull(searched.rule()));
            if (loss.isPresent()) {
                progress = progress.settleOn(requireNonNull(searched));
                change = "went back to the search's rule, since the model's " + loss.get();
                notes.add("a rule of the model's was proved at fewer widths than the search's, and was dropped");
            }
        } else if (!fanOuts.isEmpty() && !fanOuts.getFirst().predicate().isEmpty()) {
            Rule rule = job.opening().brief().requireRule();
            List<WidthCondition> predicate = fanOuts.getFirst().predicate();
            if (Consultation.mayBound(rule, predicate, progress.widths())) {
                Rule bounded = Consultation.bounded(rule, predicate, progress.widths());
                progress = progress.withRule(bounded, hasOtherWidths(bounded), progress.widths());
                change = "holds where "
                        + predicate.stream().map(WidthCondition::describe).collect(joining(" && "));
                proposer = usage.model();
            }
        }
        if (job.stage() == Stage.CONSTANTS && accepted.isEmpty() && !job.isCutShort()) {
            job.all(Event.Rejected.class).stream()
                    .filter(rejected -> rejected.cause() != Event.Rejected.Cause.NOT_BROADER
                            && rejected.draft().proposer().equals(Draft.SEARCH))
                    .limit(1)
                    .forEach(
                            rejected -> notes.add("a rule with freer constants was turned down: " + rejected.reason()));
        }
        fanOuts.forEach(fanOut -> notes.addAll(fanOut.notes()));
        job.all(Event.Confirmed.class).stream()
                .filter(confirmed -> confirmed.refutation() == null)
                .forEach(confirmed -> notes.addAll(confirmed.notes()));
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

    /** The rule with the evidence and the width predicate that these verdicts give it. */
    public static Rule widened(Rule rule, List<Event.WidthsTried> chunks) {
        return widened(rule, table(rule, chunks), chunks);
    }

    /** The freeze goes only where undef is proved safe at every width that the rule claims. */
    private static Rule widened(Rule rule, WidthTable table, List<Event.WidthsTried> chunks) {
        List<Widths> proved =
                chunks.stream().flatMap(chunk -> chunk.proved().stream()).toList();
        for (Event.WidthsTried chunk : chunks) {
            if (chunk.everyWidth()
                    instanceof Event.WidthsTried.WidthProof(ProofMethod method, List<WidthCondition> predicate)) {
                return rule.withWidthConditions(predicate)
                        .with(new Evidence(
                                        table.admitted(predicate),
                                        !chunk.undefSafe(),
                                        BUILTIN,
                                        Evidence.Confirmation.UNCHECKED)
                                .withEveryWidth(method));
            }
        }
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

    /** A job's status, and why it has no rule. */
    private record Ending(Status status, String reason) {}

    static Outcome outcome(Job job, Progress progress) {
        Brief brief = job.opening().brief();
        Event last = switch (job.stage()) {
            case DISCOVER -> job.events().getLast();
            case PRECONDITION -> MissingPrecondition.obstacle(job);
            default -> job.events().getFirst();
        };
        Ending ending = ending(last, progress, brief);
        Event.Rejected rejected = last instanceof Event.Rejected event ? event : null;
        Rule rule = null;
        String proof = "";
        if (last instanceof Event.Confirmed confirmed && ending.status().hasRule()) {
            Rule proved = requireNonNull(progress.rule());
            rule = proved.with(proved.evidence().with(confirmed.confirmation()));
            proof = confirmed.proof();
        }
        Event.Lifted lifted = last instanceof Event.Lifted event ? event : null;
        Pricing ofLast = rejected != null ? rejected.pricing() : lifted != null ? lifted.pricing() : null;
        return new Outcome(
                ending.status(),
                ending.reason(),
                rejected == null ? Map.of() : rejected.counterexample(),
                rule,
                proof,
                rule == null ? ofLast : progress.instancePricing(),
                rule == null ? null : progress.rulePricing(),
                progress.trail(),
                progress.notes(),
                progress.millis(),
                Budget.forSearch(brief.options(), progress) <= 0
                        || progress.trail().stream().anyMatch(Round::cutShort),
                rule == null ? Kin.NONE : progress.kin(),
                lifted == null ? null : lifted.rule());
    }

    private static Ending ending(Event last, Progress progress, Brief brief) {
        return switch (last) {
            case Event.Confirmed refuted
            when refuted.refutation() != null ->
                new Ending(brief.recheck() ? Status.INVALID : Status.FAILED, requireNonNull(refuted.refutation()));
            case Event.Confirmed _
            when requireNonNull(progress.rule()).evidence().proved().isEmpty() ->
                new Ending(
                        Status.UNKNOWN,
                        Losses.fatal(brief.formerWidths(), requireNonNull(progress.rule()))
                                .orElse("the rule is proved at no width that it admits"));
            case Event.Confirmed _
            when brief.recheck() ->
                Losses.fatal(brief.formerWidths(), requireNonNull(progress.rule()))
                        .map(loss -> new Ending(Status.UNKNOWN, loss))
                        .orElse(new Ending(Status.UNCHANGED, ""));
            case Event.Confirmed _ -> new Ending(progress.broader() ? Status.GENERALIZED : Status.UNCHANGED, "");
            case Event.Rejected rejected -> new Ending(status(rejected.cause()), rejected.reason());
            case Event.Lifted lifted -> new Ending(lifted.rule().general() ? Status.GENERALIZED : Status.UNCHANGED, "");
            case Event.FannedOut _ -> new Ending(Status.UNKNOWN, "no cheaper target was found");
            case Event.Faulted fault -> new Ending(Status.FAILED, fault.reason());
            case Event.Accepted _, Event.WidthsTried _ ->
                new Ending(Status.FAILED, "unexpected event " + last.getClass().getSimpleName());
        };
    }

    private static Status status(Event.Rejected.Cause cause) {
        return switch (cause) {
            case MALFORMED -> Status.MALFORMED;
            case UNSUPPORTED -> Status.UNSUPPORTED;
            case INVALID, DISPUTED, VACUOUS -> Status.INVALID;
            case UNPROFITABLE -> Status.UNPROFITABLE;
            case UNKNOWN, MISSES_INSTANCE, NOT_BROADER -> Status.UNKNOWN;
        };
    }
}
