package dev.foldsmith.service.orchestrator.store;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Accumulators;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.ReplaceOneModel;
import com.mongodb.client.model.Sorts;
import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.Result;
import dev.foldsmith.service.messaging.Share;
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
import java.util.Set;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** The collection {@code jobs}. */
@Singleton
public final class Jobs {
    /** True in flight, and false at the end, when operators may delete it. A job that waits has neither, but a queue. */
    private static final Bson OPEN = Filters.eq("open", true);

    private static final String QUEUE = "queue";
    private static final String PLACE = "place";
    private static final Bson QUEUED = Filters.gt(QUEUE, "");
    private static final Bson IN_FLIGHT = Filters.and(OPEN, Filters.ne("recheck", true));
    private static final Bson BY_QUEUE = Indexes.ascending(QUEUE, "started");

    private final MongoCollection<Document> jobs;

    /** One attempt at one round of a job. */
    public record Waiting(Ticket round, int attempt) {}

    /** A job in flight. One that an earlier release started has no place. */
    public record Running(String id, Share share, @Nullable Integer place) {}

    /** The path to what a job was asked, which holds no rule and so can always be read. */
    record Beginning(Opening opening) {
        record Opening(Asked brief) {}

        record Asked(String instance, Options options) {}
    }

    Jobs(Database database) {
        jobs = database.collection("jobs");
        Database.index(jobs, Indexes.ascending("open"), Database.where("open"));
        Database.index(jobs, Indexes.ascending("unsent"), Database.where("unsent"));
        Database.index(jobs, BY_QUEUE, new IndexOptions());
        Database.index(
                jobs, Indexes.ascending(PLACE), new IndexOptions().unique(true).sparse(true));
    }

    public Optional<StoredJob> find(String id) {
        return Database.find(jobs, id).flatMap(this::open);
    }

    private Optional<StoredJob> open(Document job) {
        try {
            return Optional.of(read(job, Database.parse(job.getString("state"), Job.class)));
        } catch (UncheckedIOException _) {
            return salvage(job);
        }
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

    /** Stores the job's next version, unless another writer has, or has given its place to another. A new job has version 0. */
    public Optional<StoredJob> save(StoredJob job) {
        StoredJob next = job.nextVersion();
        return Database.advance(jobs, write(next), "version") ? Optional.of(next) : Optional.empty();
    }

    /** Stores the next version of each job that no other writer has changed, and tells how many those were. */
    public int saveAll(List<StoredJob> changed) {
        return Database.writeAll(
                jobs,
                changed.stream()
                        .map(job -> new ReplaceOneModel<>(atVersion(job), write(job.nextVersion())))
                        .toList());
    }

    private static Bson atVersion(StoredJob job) {
        return Filters.and(Filters.eq(job.id()), Filters.eq("version", job.version()));
    }

    /** Those of these jobs that wait for a place. */
    public List<StoredJob> queued(Set<String> ids) {
        return jobs.find(Filters.and(Filters.in(Database.ID, ids), QUEUED)).into(new ArrayList<>()).stream()
                .flatMap(job -> open(Database.checked(job)).stream())
                .toList();
    }

    public void markSent(StoredJob job) {
        Database.markSent(jobs, atVersion(job));
    }

    /** The jobs of users that are in flight, without those that prove a stored rule again. */
    public List<Running> running() {
        return jobs.find(IN_FLIGHT)
                .projection(Projections.include("share", PLACE))
                .map(job -> new Running(
                        job.getString(Database.ID), Share.parse(job.getString("share")), job.getInteger(PLACE)))
                .into(new ArrayList<>());
    }

    public long countQueued() {
        return jobs.countDocuments(QUEUED);
    }

    /** Some of the shares that have queued jobs: those of the highest priority, which have waited longest. */
    public List<Share> queues(int limit) {
        return jobs.aggregate(List.of(
                        Aggregates.match(QUEUED),
                        Aggregates.sort(BY_QUEUE),
                        Aggregates.group(
                                "$" + QUEUE,
                                Accumulators.first("started", "$started"),
                                Accumulators.first("weight", "$weight")),
                        Aggregates.sort(Sorts.orderBy(Sorts.descending("weight"), Sorts.ascending("started"))),
                        Aggregates.limit(limit)))
                .map(queue -> Share.parse(queue.getString(Database.ID)))
                .into(new ArrayList<>());
    }

    /** The job that has waited longest in a share's queue. */
    public Optional<StoredJob> next(Share share) {
        return Optional.ofNullable(jobs.find(Filters.eq(QUEUE, share.toString()))
                        .sort(BY_QUEUE)
                        .first())
                .map(Database::checked)
                .flatMap(this::open)
                .filter(StoredJob::isQueued);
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
        StoredJob.Turn turn = job.turn();
        Document document = Database.document(job.id())
                .append("share", turn.share().toString())
                .append("queued", turn.queued())
                .append("version", job.version())
                .append("runId", origin.runId())
                .append("source", origin.source())
                .append("reuse", origin.reuse())
                .append("recheck", job.brief().recheck())
                .append("started", Date.from(origin.started()))
                .append("round", job.state().opening().ticket().round())
                .append("attempt", job.attempt())
                .append("faulted", job.faulted())
                .append("open", job.isQueued() ? null : result == null)
                .append("unsent", job.unsent())
                .append("state", Database.json(job.state()))
                .append("result", result == null ? null : Events.write(result));
        if (job.isQueued()) {
            document.append(QUEUE, turn.share().toString())
                    .append("weight", turn.share().weight());
        } else if (result == null && turn.place() != null) {
            document.append(PLACE, turn.place());
        }
        return document;
    }

    private static StoredJob read(Document job, Job state) {
        String result = job.getString("result");
        return new StoredJob(
                new StoredJob.Origin(
                        job.getString(Database.ID),
                        job.getString("source"),
                        job.getBoolean("reuse"),
                        job.get("started", Date.class).toInstant()),
                new StoredJob.Turn(
                        Share.parse(job.getString("share")), job.getBoolean("queued", false), job.getInteger(PLACE)),
                job.getInteger("version"),
                state,
                job.getInteger("attempt"),
                job.getBoolean("faulted"),
                job.getBoolean("unsent"),
                result == null ? null : Events.read(result, Result.class));
    }
}
