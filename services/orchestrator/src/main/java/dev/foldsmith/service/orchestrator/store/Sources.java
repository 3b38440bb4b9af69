package dev.foldsmith.service.orchestrator.store;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Sorts;
import dev.foldsmith.rule.Digest;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import org.bson.Document;

/** The collection {@code sources}: which instances each rule answered. */
@Singleton
public final class Sources {
    private final MongoCollection<Document> sources;

    /** An instance, by the name that it was submitted under. The cursor orders a rule's sources. */
    public record Source(String source, String job, String cursor) {}

    Sources(Database database) {
        sources = database.collection("sources");
        Database.index(sources, Indexes.ascending("rule", Database.ID), new IndexOptions());
    }

    public void add(String rule, String job, String source) {
        Database.insert(
                sources,
                Database.document(Digest.of(rule + job + source))
                        .append("rule", rule)
                        .append("job", job)
                        .append("source", source));
    }

    public List<Source> page(String rule, String after, int limit) {
        return sources.find(Filters.and(Filters.eq("rule", rule), Filters.gt(Database.ID, after)))
                .sort(Sorts.ascending(Database.ID))
                .limit(limit)
                .map(each -> new Source(
                        Database.checked(each).getString("source"), each.getString("job"), each.getString(Database.ID)))
                .into(new ArrayList<>());
    }
}
