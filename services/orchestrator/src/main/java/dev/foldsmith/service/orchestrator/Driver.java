package dev.foldsmith.service.orchestrator;

import com.mongodb.MongoException;
import dev.foldsmith.contracts.Result;
import dev.foldsmith.service.orchestrator.store.Jobs;
import dev.foldsmith.service.orchestrator.store.StoredJob;
import dev.foldsmith.service.orchestrator.store.Verdicts;
import dev.foldsmith.workflow.Event;
import dev.foldsmith.workflow.Job;
import dev.foldsmith.workflow.Outcome;
import dev.foldsmith.workflow.Stage;
import dev.foldsmith.workflow.Status;
import dev.foldsmith.workflow.Workflow;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** Takes a stored job through the workflow's steps. */
@Singleton
final class Driver {
    private static final Logger LOG = Logger.getLogger(Driver.class);

    private final Jobs jobs;
    private final Verdicts verdicts;
    private final Catalogue catalogue;
    private final Refutations refutations;
    private final Reuse reuse;
    private final Relay relay;
    private final Dispatcher dispatcher;
    private final Metrics metrics;

    Driver(
            Jobs jobs,
            Verdicts verdicts,
            Catalogue catalogue,
            Refutations refutations,
            Reuse reuse,
            Relay relay,
            Dispatcher dispatcher,
            Metrics metrics) {
        this.dispatcher = dispatcher;
        this.jobs = jobs;
        this.verdicts = verdicts;
        this.catalogue = catalogue;
        this.refutations = refutations;
        this.reuse = reuse;
        this.relay = relay;
        this.metrics = metrics;
    }

    /** Records events of one job in one write. Those that are late or repeated change nothing. */
    void record(String id, List<Event> events) {
        for (Optional<StoredJob> found = jobs.find(id); found.isPresent(); found = jobs.find(id)) {
            StoredJob before = found.get();
            StoredJob job = before;
            List<Verdicts.Recorded> counted = new ArrayList<>();
            for (Event event : events) {
                job = advance(job, event, counted);
            }
            if (job == before) {
                return;
            }
            Optional<StoredJob> saved = jobs.save(job);
            if (saved.isPresent()) {
                relay.sendSoon(saved.get());
                if (closedEarly(before.state(), job.state(), counted)) {
                    relay.withdrawSoon(before.state().opening().ticket());
                }
                metrics.advanced(before, job, counted);
                Result result = job.result();
                if (result != null) {
                    LOG.infof("ended as %s after %d ms of work", result.status(), result.millis());
                    dispatcher.wake();
                }
                return;
            }
        }
    }

    /** Whether a round has closed while some of its items are still with the workers. */
    private static boolean closedEarly(Job before, Job after, List<Verdicts.Recorded> counted) {
        List<Event> events = Stream.concat(
                        before.events().stream(), counted.stream().map(Verdicts.Recorded::event))
                .toList();
        return !after.opening().ticket().equals(before.opening().ticket())
                && events.stream()
                        .anyMatch(event -> event instanceof Event.FannedOut items && items.count() >= events.size());
    }

    private StoredJob advance(StoredJob job, Event arrived, List<Verdicts.Recorded> counted) {
        if (job.result() != null) {
            return job;
        }
        try {
            Job state = job.state();
            Workflow.Transition step = Workflow.step(state, arrived);
            if (step.job() == state) {
                return job;
            }
            Event event = arrived instanceof Event.FannedOut ? arrived : verdicts.first(state.stage(), arrived);
            counted.add(new Verdicts.Recorded(state.stage(), event));
            refutations.heed(job.brief(), event);
            StoredJob next = job.after(event, event == arrived ? step : Workflow.step(state, event));

            return result(next, state.stage()).map(next::ended).orElse(next);
        } catch (MongoException | CancellationException passing) {
            throw passing;
        } catch (RuntimeException | StackOverflowError e) {
            LOG.error("the workflow failed", e);
            return job.ended(Results.withheld(
                    Status.FAILED, "the orchestrator failed: " + e, job.state().progress()));
        }
    }

    /** A stored rule answers only once the instance is known to be valid and to pay. {@link Rechecks} takes up the results of its own jobs. */
    private Optional<Result> result(StoredJob job, Stage stage) {
        Outcome outcome = job.state().outcome();
        if (outcome != null) {
            return Optional.of(job.brief().recheck() ? Results.of(outcome) : catalogue.conclude(job, outcome));
        } else if (stage.checksInstance()
                && stage != Stage.PRECONDITION
                && job.state().stage() != Stage.PRECONDITION
                && job.state().stage() != stage
                && job.origin().reuse()) {
            return reuse.find(job.brief())
                    .findFirst()
                    .map(answer -> Results.reusing(answer.rule(), job.state().progress())
                            .noting(answer.notes()));
        }
        return Optional.empty();
    }
}
