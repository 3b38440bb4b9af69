package dev.foldsmith.workflow;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.rule.Digest;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.MachineRule;
import dev.foldsmith.rule.Rule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Takes a job from its instance to its outcome. Work goes in rounds. The lowest accepted item wins, and a round closes when
 * each item up to that one has an event, so the order in which events arrive never matters.
 */
public final class Workflow {
    /** Changes whenever the same instance and options may give another rule. */
    public static final String ENGINE_VERSION = "7";

    private static final int MAX_ATTEMPTS = 6;
    private static final int MAX_ROUNDS = 60;

    /** Far past any job's own rounds. Only a worker of another release, by making a job start over, brings it there. */
    private static final int LAST_RESTART = 10 * MAX_ROUNDS;

    private Workflow() {}

    /** A job's next state, and the request to send, if its round closed and the job goes on. */
    public record Transition(Job job, List<Request> requests) {}

    /** The id of the job for an instance, which is a pair as IR text. */
    public static String id(String instance, Options options) {
        return Digest.of(ENGINE_VERSION + "." + Evidence.REVISION + "\n" + options.identity() + "\n" + instance);
    }

    /** The id of the job that proves a rule again. */
    public static String recheckId(Rule rule, Options options) {
        return id(rule.toString(), options);
    }

    public static Transition start(String id, String instance, Options options) {
        return begin(new Ticket(id, 0, 0), firstStage(instance, options), instance, options, Progress.NONE);
    }

    /**
     * Starts a job that proves a rule again, whatever its evidence says. It ends as {@code UNCHANGED}, with the rule and
     * what holds of it now, or with no rule.
     */
    public static Transition recheck(String id, Rule rule, Options options) {
        return begin(new Ticket(id, 0, 0), Stage.RECHECK, rule.toString(), options, Progress.NONE);
    }

    private static Stage firstStage(String instance, Options options) {
        return MachineRule.isPair(instance) ? Stage.ASSEMBLY : options.discover() ? Stage.DISCOVER : Stage.INSTANCE;
    }

    private static Transition begin(Ticket ticket, Stage stage, String instance, Options options, Progress progress) {
        Brief brief = new Brief(
                stage, options, instance, null, Budget.forRound(stage, options, progress), stage == Stage.RECHECK);
        return open(
                stage == Stage.DISCOVER
                        ? new Request.Propose(ticket, brief, 0, List.of(), Usage.NONE, WidthTable.NONE)
                        : stage == Stage.ASSEMBLY
                                ? new Request.Lift(ticket, brief)
                                : new Request.CheckSyntax(ticket, brief, new Draft(instance, "", "")),
                progress);
    }

    /** An event that is late or repeated gives back the same job. */
    public static Transition step(Job job, Event event) {
        Ticket ticket = event.ticket();
        boolean current =
                job.outcome() == null && ticket.forItem(0).equals(job.opening().ticket());
        if (!current || job.events().stream().anyMatch(known -> known.ticket().equals(ticket))) {
            return new Transition(job, List.of());
        }
        List<Event> events = Stream.concat(job.events().stream(), Stream.of(event))
                .sorted(Comparator.comparingInt(each -> each.ticket().item()))
                .toList();
        Job waiting = new Job(job.opening(), events, job.progress(), null);
        if (waiting.isOutdated()) {
            return startOver(job);
        }
        return waiting.isRoundComplete() ? close(waiting) : new Transition(waiting, List.of());
    }

    /** Each step of a job leans on the proofs before it, so none is kept where one is outdated. */
    private static Transition startOver(Job job) {
        Brief brief = job.opening().brief();
        if (job.opening().ticket().round() >= LAST_RESTART) {
            return end(
                    job, Progress.NONE, Outcome.refused(Status.FAILED, "a worker of another release keeps answering"));
        }
        Stage stage = brief.recheck() ? Stage.RECHECK : firstStage(brief.instance(), brief.options());
        return begin(nextRound(job), stage, brief.instance(), brief.options(), Progress.NONE);
    }

    /** Goes on from a model's rule that Alive2 refuted: to the search's rule, or to the search if that has not run. */
    private static Transition fallBack(Job job, Progress progress) {
        Brief before = job.opening().brief();
        Progress noted = progress.noting("Alive2 refuted the model's rule, so the search's was taken");
        Progress searched = progress.searched();
        if (searched == null) {
            Options alone = before.options().searching();
            return begin(nextRound(job), Stage.INSTANCE, before.instance(), alone, noted.settleOn(Progress.NONE));
        }
        long millis = Budget.forRound(Stage.CONFIRM, before.options(), progress);
        Brief brief = new Brief(Stage.CONFIRM, before.options(), before.instance(), searched.rule(), millis, false);
        return open(new Request.Confirm(nextRound(job), brief, List.of()), noted.settleOn(searched));
    }

    private static Transition close(Job job) {
        Progress progress = Rounds.close(job);
        Brief before = job.opening().brief();
        if (job.isRefuted() && Consultation.isModels(before.options(), progress)) {
            return fallBack(job, progress);
        } else if (MissingPrecondition.shows(job)) {
            return propose(job, Stage.PRECONDITION, 0, job.all(Event.Rejected.class), progress);
        } else if (job.stage() == Stage.CONFIRM || progress.rule() == null) {
            return end(job, progress, Rounds.outcome(job, progress));
        }
        Ticket ticket = nextRound(job);
        boolean mayPropose = !before.recheck()
                && Budget.forSearch(before.options(), progress) > 0
                && progress.trail().size() < MAX_ROUNDS;
        Optional<Event.Rejected> setback = Consultation.setback(job, progress).filter(_ -> mayPropose);
        if (setback.isPresent()) {
            return propose(job, Stage.UNCOVERED, 1, List.of(setback.get()), progress);
        }
        int attempt = job.opening() instanceof Request.Propose propose ? propose.attempt() + 1 : MAX_ATTEMPTS;
        boolean again = mayPropose
                && !job.stage().seeksRelatives()
                && attempt < MAX_ATTEMPTS
                && job.all(Event.FannedOut.class).stream().anyMatch(Event.FannedOut::again);
        Stage stage = again ? job.stage() : next(job.stage(), before.options(), progress, mayPropose);
        String instance = job.stage() == Stage.DISCOVER || job.stage() == Stage.PRECONDITION
                ? job.all(Event.Accepted.class).getFirst().draft().text()
                : before.instance();
        long millis = Budget.forRound(stage, before.options(), progress);
        Brief brief = new Brief(stage, before.options(), instance, progress.rule(), millis, before.recheck());
        return open(
                switch (stage) {
                    case WIDTHS -> new Request.Instantiate(ticket, brief, false, 0);
                    case CONFIRM ->
                        new Request.Confirm(
                                ticket,
                                brief,
                                before.options().others().isEmpty()
                                        ? List.of()
                                        : progress.kin().rules());
                    default ->
                        new Request.Propose(
                                ticket,
                                brief,
                                again ? attempt : 0,
                                again ? job.all(Event.Rejected.class) : List.of(),
                                Usage.of(progress.trail()),
                                progress.widths(),
                                progress.kin());
                },
                progress);
    }

    /** Opens a round that answers a rejection in another stage. */
    private static Transition propose(
            Job job, Stage stage, int attempt, List<Event.Rejected> feedback, Progress progress) {
        Brief before = job.opening().brief();
        long millis = Budget.forRound(stage, before.options(), progress);
        Brief brief = new Brief(stage, before.options(), before.instance(), progress.rule(), millis, false);
        return open(
                new Request.Propose(
                        nextRound(job), brief, attempt, feedback, Usage.of(progress.trail()), progress.widths()),
                progress);
    }

    /** Relatives are sought last, once the rule is as it will be published. */
    private static Stage next(Stage done, Options options, Progress progress, boolean mayPropose) {
        if (done.seeksRelatives()) {
            return done == Stage.FAMILY && mayPropose && Consultation.asksForRelatives(options, progress.kin())
                    ? Stage.MORE_RELATIVES
                    : Stage.CONFIRM;
        }
        Stage next = nextForRule(done, options, progress, mayPropose);
        return next == Stage.CONFIRM && options.family() && mayPropose ? Stage.FAMILY : next;
    }

    private static Stage nextForRule(Stage done, Options options, Progress progress, boolean mayPropose) {
        if (done == Stage.WIDTH_PREDICATE) {
            return Stage.CONFIRM;
        } else if (done == Stage.WIDTHS || (done == Stage.UNCOVERED && progress.searched() == null)) {
            return mayPropose ? Consultation.afterWidths(options, progress) : Stage.CONFIRM;
        } else if (!mayPropose || done == Stage.MASKS) {
            return Stage.WIDTHS;
        } else if (done.checksInstance() || done == Stage.PRUNE) {
            return done.checksInstance() ? Stage.PRUNE : Stage.CONSTANTS;
        }
        List<Stage> order = new ArrayList<>(Stage.REPEATED);
        Collections.rotate(order, -(order.indexOf(done) + 1));
        order.add(Stage.MASKS);
        return order.stream()
                .filter(stage ->
                        !progress.settled().contains(stage) && stage.appliesTo(requireNonNull(progress.rule())))
                .findFirst()
                .orElse(Stage.WIDTHS);
    }

    private static Ticket nextRound(Job job) {
        return new Ticket(job.id(), job.opening().ticket().round() + 1, 0);
    }

    private static Transition end(Job job, Progress progress, Outcome outcome) {
        return new Transition(new Job(job.opening(), List.of(), progress, outcome), List.of());
    }

    private static Transition open(Request opening, Progress progress) {
        return new Transition(new Job(opening, List.of(), progress, null), List.of(opening));
    }
}
