package dev.foldsmith.service.orchestrator.store;

import dev.foldsmith.contracts.Result;
import dev.foldsmith.service.messaging.Share;
import dev.foldsmith.workflow.Brief;
import dev.foldsmith.workflow.Event;
import dev.foldsmith.workflow.Job;
import dev.foldsmith.workflow.Workflow;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A job as one document. It is its own outbox: what is unsent is the round's opening request, or the result.
 *
 * @param version counts the writes, from 1
 * @param attempt how often the current round was asked for before
 * @param faulted whether any item of this run ended on a fault
 * @param result present once the job has ended
 */
public record StoredJob(
        Origin origin,
        Turn turn,
        int version,
        Job state,
        int attempt,
        boolean faulted,
        boolean unsent,
        @Nullable Result result) {
    /**
     * What never changes within one run of a job.
     *
     * @param reuse whether a stored rule may answer
     */
    public record Origin(String id, String source, boolean reuse, Instant started) {
        /** What tickets name, so that a verdict of an earlier run never counts, even after a restore. */
        public String runId() {
            return id + "-" + Long.toString(started.toEpochMilli(), Character.MAX_RADIX);
        }

        public static String idOf(String runId) {
            return runId.split("-", 2)[0];
        }
    }

    /**
     * How a run gets its part of the workers.
     *
     * @param queued whether no worker has been asked yet
     * @param place which of the places for jobs in flight it has. A job that proves a rule again needs none.
     */
    public record Turn(
            Share share, boolean queued, @Nullable Integer place) {}

    /** A new run that waits for a place, instead of the given version of the job. A new job has version 0. */
    public static StoredJob queued(Origin origin, Share share, int version, Workflow.Transition start) {
        return new StoredJob(origin, new Turn(share, true, null), version, start.job(), 0, false, false, null);
    }

    /** This queued job, with its first request to be sent. */
    public StoredJob starting(@Nullable Integer place) {
        return new StoredJob(origin, new Turn(turn.share(), false, place), version, state, 0, false, true, null);
    }

    /** This queued job, in the queue of another share. */
    public StoredJob movedTo(Share share) {
        return new StoredJob(origin, new Turn(share, true, null), version, state, 0, false, false, null);
    }

    /** A new run of the same instance. */
    public StoredJob again() {
        Origin anew = new Origin(id(), origin.source(), origin.reuse(), Instant.now());
        return queued(anew, turn.share(), version, Workflow.start(anew.runId(), brief().instance(), brief().options()));
    }

    public String id() {
        return origin.id();
    }

    public Brief brief() {
        return state.opening().brief();
    }

    public boolean isQueued() {
        return result == null && turn.queued();
    }

    public boolean isCancelled() {
        return result != null && result.status().equals(Result.CANCELLED);
    }

    /** This job after an event. An event within a round shows that the round's request was sent. */
    public StoredJob after(Event event, Workflow.Transition step) {
        boolean opens = !step.requests().isEmpty();
        return new StoredJob(
                origin,
                turn,
                version,
                step.job(),
                opens ? 0 : attempt,
                faulted || event instanceof Event.Faulted,
                opens,
                null);
    }

    public StoredJob askingAgain() {
        return new StoredJob(origin, turn, version, state, attempt + 1, faulted, true, null);
    }

    public StoredJob ended(Result end) {
        return new StoredJob(origin, turn, version, state, attempt, faulted, true, end);
    }

    StoredJob nextVersion() {
        return new StoredJob(origin, turn, version + 1, state, attempt, faulted, unsent, result);
    }
}
