package dev.foldsmith.service.orchestrator.store;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Updates;
import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.OutcomeEvent;
import dev.foldsmith.contracts.Result;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.bson.Document;

/** The collection {@code outcomes}: a document for each receipt, whose event stays as it is while its result holds. */
@Singleton
public final class Outcomes {
    private static final int BATCH = 200;

    private final MongoCollection<Document> outcomes;

    Outcomes(Database database) {
        outcomes = database.collection("outcomes");
        Database.index(outcomes, Indexes.ascending("job"), Database.where("unsent"));
    }

    /** Notes that an outcome is owed. Gives back its event, where the same receipt was answered before and that holds. */
    public Optional<String> owe(Receipt receipt, Predicate<Result> holds) {
        Document owed = Database.document(receipt.key())
                .append("id", receipt.id())
                .append("source", receipt.source())
                .append("pair", receipt.pair())
                .append("pairs", receipt.pairs())
                .append("job", receipt.job())
                .append("subject", receipt.subject())
                .append("unsent", true);
        return Database.insert(outcomes, owed) ? Optional.empty() : event(receipt, holds);
    }

    /** Some of the receipts of a job whose outcomes are not yet published. */
    public List<Receipt> unsent(String job) {
        return outcomes.find(Filters.and(Filters.eq("job", job), Filters.eq("unsent", true)))
                .limit(BATCH)
                .map(owed -> new Receipt(
                        Database.checked(owed).getString("id"),
                        owed.getString("source"),
                        owed.getInteger("pair"),
                        owed.getInteger("pairs"),
                        job,
                        owed.getString("subject")))
                .into(new ArrayList<>());
    }

    /** The receipt's event: the one stored if that holds, or else a new one with this result. */
    public String settle(Receipt receipt, Result result, Predicate<Result> holds) {
        String event = Events.write(receipt.outcome(result));
        long written = outcomes.updateOne(
                        Filters.and(Filters.eq(receipt.key()), Filters.exists("event", false)),
                        Updates.combine(Updates.set("event", event), Updates.set("status", result.status())))
                .getMatchedCount();
        return written == 1 ? event : event(receipt, holds).orElseGet(() -> settle(receipt, result, holds));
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
