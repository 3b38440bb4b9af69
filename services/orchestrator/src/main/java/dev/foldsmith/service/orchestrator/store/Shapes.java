package dev.foldsmith.service.orchestrator.store;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import dev.foldsmith.rule.Digest;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** The collection {@code shapes}: finds rules by what their sources hold, and the policy that they met. */
@Singleton
public final class Shapes {
    private final MongoCollection<Document> shapes;

    Shapes(Database database) {
        shapes = database.collection("shapes");
        Database.index(shapes, Indexes.ascending("policy", "shape", "rule"), new IndexOptions());
        Database.index(shapes, Indexes.ascending("shape", "rule"), new IndexOptions());
    }

    public void add(String rule, String policy, String shape, List<String> features) {
        Database.insert(
                shapes,
                Database.document(Digest.of(rule + policy + features))
                        .append("rule", rule)
                        .append("policy", policy)
                        .append("shape", shape)
                        .append("features", features));
    }

    /**
     * The ids of all rules that have one of the shapes, and no feature but these. Those with the most operations come first.
     * An absent policy or list of shapes lets all pass, as does a document without features.
     */
    public List<String> rules(@Nullable String policy, @Nullable List<String> anyShape, List<String> features) {
        List<Bson> all =
                new ArrayList<>(List.of(Filters.not(Filters.elemMatch("features", new Document("$nin", features)))));
        Optional.ofNullable(policy).ifPresent(wanted -> all.add(Filters.eq("policy", wanted)));
        Optional.ofNullable(anyShape).ifPresent(wanted -> all.add(Filters.in("shape", wanted)));
        return shapes.find(Filters.and(all))
                .sort(Sorts.descending("shape", "rule"))
                .projection(Projections.include("rule", "format"))
                .map(each -> Database.checked(each).getString("rule"))
                .into(new ArrayList<>());
    }
}
