package dev.foldsmith.service.orchestrator.store;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Sorts;
import dev.foldsmith.workflow.Event;
import dev.foldsmith.workflow.Stage;
import dev.foldsmith.workflow.Ticket;
import jakarta.inject.Singleton;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.bson.Document;

/** The collection {@code verdicts}: the end of each item of each job. */
@Singleton
public final class Verdicts {
    private final MongoCollection<Document> verdicts;

    /** An event, and the stage that it belongs to. */
    public record Recorded(Stage stage, Event event) {}

    Verdicts(Database database) {
        verdicts = database.collection("verdicts");
        Database.index(verdicts, Indexes.ascending("runId", "round", "item"), new IndexOptions());
    }

    /** Records the event, and gives back the one that was recorded first for its ticket. */
    public Event first(Stage stage, Event event) {
        Ticket ticket = event.ticket();
        String id = ticket.job() + "/" + ticket.round() + "/" + ticket.item();
        Document verdict = Database.document(id)
                .append("runId", ticket.job())
                .append("round", ticket.round())
                .append("item", ticket.item())
                .append("stage", stage.name())
                .append("event", Database.json(event));
        return Database.insert(verdicts, verdict)
                ? event
                : read(Database.find(verdicts, id).orElseThrow()).event();
    }

    /** A run's verdicts so far, by round and item, but for those on a rule of an earlier release that this one refuses. */
    public List<Recorded> of(String runId) {
        List<Recorded> all = new ArrayList<>();
        verdicts.find(Filters.eq("runId", runId))
                .sort(Sorts.ascending("round", "item"))
                .forEach(verdict -> {
                    try {
                        all.add(read(Database.checked(verdict)));
                    } catch (UncheckedIOException _) {
                        // The job's result says what became of the rule.
                    }
                });
        return all;
    }

    private static Recorded read(Document verdict) {
        return new Recorded(
                Stage.valueOf(verdict.getString("stage")), Database.parse(verdict.getString("event"), Event.class));
    }
}
