package dev.foldsmith.service.orchestrator.store;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Sorts;
import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.RuleEvent;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** The collection {@code rules}: each rule's latest revision, as the very event that is published. */
@Singleton
public final class Rules {
    private final MongoCollection<Document> rules;

    /** A revision, its event as it was first written, and whether the broker may lack that. */
    public record Stored(RuleEvent event, String json, boolean unsent) {}

    /** Which rules are wanted. An absent field lets all pass. */
    public record Filter(
            @Nullable String domain,
            @Nullable String alive2,
            @Nullable String text,
            boolean retracted) {}

    Rules(Database database) {
        rules = database.collection("rules");
        Database.index(rules, Indexes.ascending("unsent"), Database.where("unsent"));
        Database.index(rules, Indexes.ascending("domain", Database.ID), new IndexOptions());
    }

    public Optional<Stored> find(String id) {
        return Database.find(rules, id).map(Rules::read);
    }

    /** Stores the revision that follows the stored one, unless another writer has. */
    public Optional<Stored> save(RuleEvent event) {
        Document rule = Database.document(event.rule().id())
                .append("revision", event.revision())
                .append("domain", event.rule().domain())
                .append("alive2", event.rule().alive2())
                .append("text", event.rule().text())
                .append("retracted", event.retraction() != null)
                .append("unsent", true)
                .append("event", Events.write(event));
        return Database.advance(rules, rule, "revision") ? Optional.of(read(rule)) : Optional.empty();
    }

    public void markSent(RuleEvent event) {
        Database.markSent(rules, Filters.and(Filters.eq(event.rule().id()), Filters.eq("revision", event.revision())));
    }

    public List<Stored> overdue() {
        return rules.find(Database.overdue()).map(Rules::read).into(new ArrayList<>());
    }

    /** The rules whose ids follow the given one, in order. */
    public List<RuleEvent> page(Filter filter, String after, int limit) {
        List<Bson> all = new ArrayList<>();
        all.add(Filters.gt(Database.ID, after));
        all.add(Filters.eq("retracted", filter.retracted()));
        Optional.ofNullable(filter.domain()).ifPresent(domain -> all.add(Filters.eq("domain", domain)));
        Optional.ofNullable(filter.alive2()).ifPresent(word -> all.add(Filters.eq("alive2", word)));
        Optional.ofNullable(filter.text())
                .ifPresent(text ->
                        all.add(Filters.regex("text", Pattern.quote(text).replace("\0", "\\E\\x00\\Q"), "i")));
        return rules.find(Filters.and(all))
                .sort(Sorts.ascending(Database.ID))
                .limit(limit)
                .map(rule -> read(rule).event())
                .into(new ArrayList<>());
    }

    private static Stored read(Document rule) {
        String json = Database.checked(rule).getString("event");
        return new Stored(Events.read(json, RuleEvent.class), json, rule.getBoolean("unsent"));
    }
}
