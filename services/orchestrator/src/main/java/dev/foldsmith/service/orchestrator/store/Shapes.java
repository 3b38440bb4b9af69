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
import org.bson.conversions.Bson;

/** The collection {@code shapes}: finds rules by the operations in their sources, and the policy that they met. */
@Singleton
public final class Shapes {
    private static final int MAX_RULES = 200;

    private final MongoCollection<Document> shapes;

    Shapes(Database database) {
        shapes = database.collection("shapes");
        Database.index(shapes, Indexes.ascending("policy", "shape", "rule"), new IndexOptions());
        Database.index(shapes, Indexes.ascending("shape", "rule"), new IndexOptions());
    }

    public void add(String rule, String policy, String shape) {
        Database.insert(
                shapes,
                Database.document(Digest.of(rule + policy))
                        .append("rule", rule)
                        .append("policy", policy)
                        .append("shape", shape));
    }

    /** The ids of rules that have one of the shapes, those with the most operations first. */
    public List<String> rules(String policy, List<String> anyShape) {
        return rules(Filters.and(Filters.eq("policy", policy), Filters.in("shape", anyShape)));
    }

    /** The same under any policy. A rule that met several comes several times. */
    public List<String> rules(List<String> anyShape) {
        return rules(Filters.in("shape", anyShape));
    }

    private List<String> rules(Bson which) {
        return shapes.find(which)
                .sort(Sorts.descending("shape", "rule"))
                .limit(MAX_RULES)
                .map(each -> Database.checked(each).getString("rule"))
                .into(new ArrayList<>());
    }
}
