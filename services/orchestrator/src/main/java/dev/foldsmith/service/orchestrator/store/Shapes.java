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
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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

    /** Notes that a member of a stored rule has met a policy. */
    public void add(String rule, String member, String policy, String shape, List<String> features) {
        Database.insert(
                shapes,
                Database.document(key(rule, member, policy))
                        .append("rule", rule)
                        .append("member", member)
                        .append("policy", policy)
                        .append("shape", shape)
                        .append("features", features));
    }

    /** Those of a rule's members that have met the policy. */
    public Set<String> meeting(String rule, List<String> members, String policy) {
        List<String> keys =
                members.stream().map(member -> key(rule, member, policy)).toList();
        return shapes.distinct("member", Filters.in(Database.ID, keys), String.class)
                .into(new HashSet<>());
    }

    private static String key(String rule, String member, String policy) {
        return Digest.of(rule + member + policy);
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
