package dev.foldsmith.workflow;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.rule.Digest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Takes a job from its instance to its outcome. Work goes in rounds. The lowest accepted item wins, and a round closes when
 * each item up to that one has an event, so the order in which events arrive never matters.
 */
public final class Workflow {
    /** Changes whenever the same instance and options may give another rule. */
    public static final String ENGINE_VERSION = "2";

    private static final int MAX_ATTEMPTS = 6;
    private static final int MAX_ROUNDS = 60;

    private Workflow() {}

    /** A job's next state, and the request to send, if its round closed and the job goes on. */
    public record Transition(Job job, List<Request> requests) {}

    /** The id of the job for an instance, which is a pair as IR text. */
    public static String id(String instance, Options options) {
        // Stored jobs keep their ids: an option that they lack counts only where it is set.
        String chosen = options.toString().replace(", discover=false", "");
        return Digest.of(ENGINE_VERSION + "\n" + chosen + "\n" + instance);
    }

    public static Transition start(String id, String instance, Options options) {
        Stage stage = options.discover() ? Stage.DISCOVER : Stage.INSTANCE;
        Brief brief = new Brief(stage, options, instance, null, options.budgetMillis());
        Ticket ticket = new Ticket(id, 0, 0);
        return open(
                options.discover()
                        ? new Request.Propose(ticket, brief, 0, List.of(), Usage.NONE, WidthTable.NONE)
                        : new Request.CheckSyntax(ticket, brief, new Draft(instance, "", "")),
                Progress.NONE);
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
        return waiting.isRoundComplete() ? close(waiting) : new Transition(waiting, List.of());
    }

    private static Transition close(Job job) {
        Progress progress = Rounds.close(job);
        if (job.stage() == Stage.CONFIRM || progress.rule() == null) {
            return new Transition(
                    new Job(job.opening(), List.of(), progress, Rounds.outcome(job, progress)), List.of());
        }
        Brief before = job.opening().brief();
        long remaining = before.options().budgetMillis() - progress.millis();
        Ticket ticket = new Ticket(job.id(), job.opening().ticket().round() + 1, 0);
        boolean mayPropose = remaining > 0 && ticket.round() < MAX_ROUNDS;
        int attempt = job.opening() instanceof Request.Propose propose ? propose.attempt() + 1 : MAX_ATTEMPTS;
        boolean again = mayPropose
                && attempt < MAX_ATTEMPTS
                && job.all(Event.FannedOut.class).stream().anyMatch(Event.FannedOut::again);
        Stage stage = again ? job.stage() : next(job.stage(), before.options(), progress, mayPropose);
        String instance = job.stage() == Stage.DISCOVER
                ? job.all(Event.Accepted.class).getFirst().draft().text()
                : before.instance();
        Brief brief = new Brief(stage, before.options(), instance, progress.rule(), remaining);
        return open(
                switch (stage) {
                    case WIDTHS -> new Request.Instantiate(ticket, brief);
                    case CONFIRM -> new Request.Confirm(ticket, brief);
                    default ->
                        new Request.Propose(
                                ticket,
                                brief,
                                again ? attempt : 0,
                                again ? job.all(Event.Rejected.class) : List.of(),
                                Usage.of(progress.trail()),
                                progress.widths());
                },
                progress);
    }

    private static Stage next(Stage done, Options options, Progress progress, boolean mayPropose) {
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

    private static Transition open(Request opening, Progress progress) {
        return new Transition(new Job(opening, List.of(), progress, null), List.of(opening));
    }
}
