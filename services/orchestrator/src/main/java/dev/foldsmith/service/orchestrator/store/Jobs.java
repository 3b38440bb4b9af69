package dev.foldsmith.service.orchestrator.store;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Projections;
import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.Result;
import dev.foldsmith.workflow.Job;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Ticket;
import dev.foldsmith.workflow.Workflow;
import jakarta.inject.Singleton;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import org.bson.Document;
import org.bson.conversions.Bson;

/** The collection {@code jobs}. */
@Singleton
public final class Jobs {
    private static final Bson OPEN = Filters.eq("open", true);

    private final MongoCollection<Document> jobs;

    /** One attempt at one round of a job. */
    public record Waiting(Ticket round, int attempt) {}

    /** The path to what a job was asked, which holds no rule and so can always be read. */
    record Beginning(Opening opening) {
        record Opening(Asked brief) {}

        record Asked(String instance, Options options) {}
    }

    Jobs(Database database) {
        jobs = database.collection("jobs");
        Database.index(jobs, Indexes.ascending("open"), Database.where("open"));
        Database.index(jobs, Indexes.ascending("unsent"), Database.where("unsent"));
    }

    public Optional<StoredJob> find(String id) {
        return Database.find(jobs, id).flatMap(job -> {
            try {
                return Optional.of(read(job, Database.parse(job.getString("state"), Job.class)));
            } catch (UncheckedIOException _) {
                return salvage(job);
            }
        });
    }

    /** A job whose state has a rule that an earlier release took and this one refuses keeps its result, or runs anew. */
    private Optional<StoredJob> salvage(Document job) {
        Beginning.Asked asked = Database.parse(job.getString("state"), Beginning.class)
                .opening()
                .brief();
        StoredJob bare = read(
                job,
                Workflow.start(job.getString("runId"), asked.instance(), asked.options())
                        .job());
        return bare.result() != null ? Optional.of(bare) : save(bare.again()).or(() -> find(bare.id()));
    }

    /** Stores the job's next version, unless another writer has. A new job has version 0. */
    public Optional<StoredJob> save(StoredJob job) {
        StoredJob next = job.nextVersion();
        return Database.advance(jobs, write(next), "version") ? Optional.of(next) : Optional.empty();
    }

    public void markSent(StoredJob job) {
        Database.markSent(jobs, Filters.and(Filters.eq(job.id()), Filters.eq("version", job.version())));
    }

    /** The open jobs of users, without those that prove a stored rule again. */
    public long inFlight() {
        return jobs.countDocuments(Filters.and(OPEN, Filters.ne("recheck", true)));
    }

    public List<String> overdue() {
        return jobs.find(Database.overdue())
                .projection(Projections.include(Database.ID))
                .map(job -> job.getString(Database.ID))
                .into(new ArrayList<>());
    }

    /** The rounds whose requests the broker has. */
    public List<Waiting> waiting() {
        return jobs.find(Filters.and(OPEN, Filters.eq("unsent", false)))
                .projection(Projections.include("runId", "round", "attempt"))
                .map(job -> new Waiting(
                        new Ticket(job.getString("runId"), job.getInteger("round"), 0), job.getInteger("attempt")))
                .into(new ArrayList<>());
    }

    private static Document write(StoredJob job) {
        StoredJob.Origin origin = job.origin();
        Result result = job.result();
        return Database.document(job.id())
                .append("version", job.version())
                .append("runId", origin.runId())
                .append("source", origin.source())
                .append("reuse", origin.reuse())
                .append("recheck", job.brief().recheck())
                .append("started", Date.from(origin.started()))
                .append("round", job.state().opening().ticket().round())
                .append("attempt", job.attempt())
                .append("faulted", job.faulted())
                .append("open", result == null)
                .append("unsent", job.unsent())
                .append("state", Database.json(job.state()))
                .append("result", result == null ? null : Events.write(result));
    }

    private static StoredJob read(Document job, Job state) {
        String result = job.getString("result");
        return new StoredJob(
                new StoredJob.Origin(
                        job.getString(Database.ID),
                        job.getString("source"),
                        job.getBoolean("reuse"),
                        job.get("started", Date.class).toInstant()),
                job.getInteger("version"),
                state,
                job.getInteger("attempt"),
                job.getBoolean("faulted"),
                job.getBoolean("unsent"),
                result == null ? null : Events.read(result, Result.class));
    }
}
