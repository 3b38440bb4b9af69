package dev.foldsmith.service.orchestrator.store;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.Updates;
import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.JobEntry;
import dev.foldsmith.contracts.OutcomeEvent;
import dev.foldsmith.contracts.Result;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** The collection {@code outcomes}: a document for each receipt, whose event stays as it is while its result holds. */
@Singleton
public final class Outcomes {
    private static final int BATCH = 200;

    private static final String WRITTEN = "written";
    private static final Bson NEWEST_FIRST =
            Sorts.orderBy(Sorts.descending(WRITTEN), Sorts.ascending("pair", Database.ID));
    private static final Bson OPEN = Filters.and(Filters.eq("unsent", true), Filters.exists("event", false));

    private final MongoCollection<Document> outcomes;

    /** A receipt, and its outcome once that is settled. */
    public record Entry(Receipt receipt, @Nullable OutcomeEvent outcome) {
        /** Where a list goes on after this entry. */
        public String cursor() {
            return receipt.submission().time().toEpochMilli() + "/" + receipt.pair() + "/" + receipt.key();
        }
    }

    /**
     * Which entries are wanted. An absent field lets all pass.
     *
     * @param submission the id of a submission, or the name of a batch
     * @param name text within the name, in any case
     * @param running the jobs in flight, which tell the status running from queued
     */
    public record Filter(
            @Nullable String submission,
            @Nullable String status,
            @Nullable String name,
            Set<String> running) {}

    Outcomes(Database database) {
        outcomes = database.collection("outcomes");
        Database.index(outcomes, Indexes.ascending("job"), Database.where("unsent"));
        Database.index(outcomes, NEWEST_FIRST, new IndexOptions());
        Database.index(outcomes, Indexes.hashed("id"), new IndexOptions());
        Database.index(outcomes, Indexes.hashed("batch"), new IndexOptions());
    }

    /** Notes that an outcome is owed. Gives back its event, where the same receipt was answered before and that holds. */
    public Optional<String> owe(Receipt receipt, Predicate<Result> holds) {
        Receipt.Submitted submission = receipt.submission();
        Document owed = Database.document(receipt.key())
                .append(WRITTEN, Date.from(submission.time()))
                .append("id", submission.id())
                .append("batch", submission.batch())
                .append("notes", submission.notes())
                .append("source", receipt.source())
                .append("name", receipt.name())
                .append("pair", receipt.pair())
                .append("pairs", submission.pairs())
                .append("job", receipt.job())
                .append("subject", receipt.subject())
                .append("unsent", true);
        return Database.insert(outcomes, owed) ? Optional.empty() : event(receipt, holds);
    }

    /** Some of the entries of a job whose outcomes are not yet published. */
    public List<Entry> unsent(String job) {
        return outcomes.find(Filters.and(Filters.eq("job", job), Filters.eq("unsent", true)))
                .limit(BATCH)
                .map(Outcomes::read)
                .into(new ArrayList<>());
    }

    /** The receipts that wait for a job. */
    public List<Receipt> openOfJob(String job) {
        return receipts(Filters.and(Filters.eq("job", job), OPEN));
    }

    /** Those of these jobs for which some receipt waits. */
    public Set<String> awaited(Set<String> jobs) {
        return outcomes.distinct("job", Filters.and(Filters.in("job", jobs), OPEN), String.class)
                .into(new HashSet<>());
    }

    /** The receipts of a submission or a batch that wait for their jobs. */
    public List<Receipt> openOfSubmission(String id) {
        return receipts(Filters.and(ofSubmission(id), OPEN));
    }

    /** The same, and those that are cancelled and not yet published. */
    public List<Receipt> unsentOfSubmission(String id) {
        return receipts(Filters.and(
                ofSubmission(id),
                Filters.eq("unsent", true),
                Filters.or(OPEN, Filters.eq("status", Result.CANCELLED))));
    }

    private List<Receipt> receipts(Bson which) {
        return outcomes.find(Filters.and(which, Filters.ne("job", null)))
                .map(owed -> read(owed).receipt())
                .into(new ArrayList<>());
    }

    public boolean hasSubmission(String id) {
        return outcomes.find(ofSubmission(id)).first() != null;
    }

    private static Bson ofSubmission(String id) {
        return Filters.or(Filters.eq("id", id), Filters.eq("batch", id));
    }

    /** The entries that follow a cursor: the newest submission first, and its pairs in order. */
    public List<Entry> page(Filter filter, @Nullable String after, int limit) {
        List<Bson> all = new ArrayList<>(List.of(Filters.empty()));
        Optional.ofNullable(after).map(Outcomes::following).ifPresent(all::add);
        Optional.ofNullable(filter.submission()).map(Outcomes::ofSubmission).ifPresent(all::add);
        Optional.ofNullable(filter.name())
                .ifPresent(text ->
                        all.add(Filters.or(Database.containing("name", text), Database.containing("source", text))));
        Optional.ofNullable(filter.status())
                .ifPresent(status -> all.add(
                        switch (status) {
                            case JobEntry.QUEUED ->
                                Filters.and(OPEN, Filters.gt("job", ""), Filters.nin("job", filter.running()));
                            case JobEntry.RUNNING -> Filters.and(OPEN, Filters.in("job", filter.running()));
                            default -> Filters.eq("status", status);
                        }));
        return outcomes.find(Filters.and(all))
                .sort(NEWEST_FIRST)
                .limit(limit)
                .map(Outcomes::read)
                .into(new ArrayList<>());
    }

    /** Whether the text is what {@link Entry#cursor} gives. */
    public static boolean isCursor(String text) {
        return text.matches("(?s)\\d{1,15}/\\d{1,9}/.*");
    }

    private static Bson following(String cursor) {
        String[] parts = cursor.split("/", 3);
        Date time = Date.from(Instant.ofEpochMilli(Long.parseLong(parts[0])));
        int pair = Integer.parseInt(parts[1]);
        return Filters.and(
                Filters.lte(WRITTEN, time),
                Filters.or(
                        Filters.lt(WRITTEN, time),
                        Filters.gt("pair", pair),
                        Filters.and(Filters.eq("pair", pair), Filters.gt(Database.ID, parts[2]))));
    }

    private static Entry read(Document owed) {
        String event = Database.checked(owed).getString("event");
        return new Entry(
                new Receipt(
                        new Receipt.Submitted(
                                owed.getString("id"),
                                owed.getString("batch"),
                                owed.getDate(WRITTEN).toInstant(),
                                owed.getInteger("pairs"),
                                owed.getList("notes", String.class, List.of())),
                        owed.getString("source"),
                        owed.get("name", owed.getString("source")),
                        owed.getInteger("pair"),
                        owed.getString("job"),
                        owed.getString("subject")),
                event == null ? null : Events.read(event, OutcomeEvent.class));
    }

    /** The receipt's event: the one stored if that holds, or else a new one with this result. */
    public String settle(Receipt receipt, Result result, Predicate<Result> holds) {
        String event = Events.write(receipt.outcome(result));
        return outcomes.updateOne(unsettled(receipt), settling(result, event)).getMatchedCount() == 1
                ? event
                : event(receipt, holds).orElseGet(() -> settle(receipt, result, holds));
    }

    /** Gives the result to those of the receipts that have no event yet, and tells how many those were. */
    public int settleOpen(List<Receipt> receipts, Result result) {
        return Database.writeAll(
                outcomes,
                receipts.stream()
                        .map(receipt -> new UpdateOneModel<Document>(
                                unsettled(receipt), settling(result, Events.write(receipt.outcome(result)))))
                        .toList());
    }

    private static Bson unsettled(Receipt receipt) {
        return Filters.and(Filters.eq(receipt.key()), Filters.exists("event", false));
    }

    private static Bson settling(Result result, String event) {
        return Updates.combine(Updates.set("event", event), Updates.set("status", result.status()));
    }

    public void markSent(List<Receipt> receipts) {
        Database.markSent(
                outcomes,
                Filters.in(Database.ID, receipts.stream().map(Receipt::key).toList()));
    }

    /** An event that no longer holds is dropped, so that the outcome is owed again. */
    private Optional<String> event(Receipt receipt, Predicate<Result> holds) {
        Optional<String> event = Database.find(outcomes, receipt.key()).map(owed -> owed.getString("event"));
        if (event.isEmpty()
                || holds.test(Events.read(event.get(), OutcomeEvent.class).result())) {
            return event;
        }
        outcomes.updateOne(
                Filters.and(Filters.eq(receipt.key()), Filters.eq("event", event.get())),
                Updates.combine(Updates.unset("event"), Updates.unset("status"), Updates.set("unsent", true)));
        return Optional.empty();
    }
}
