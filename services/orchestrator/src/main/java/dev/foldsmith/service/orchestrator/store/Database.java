package dev.foldsmith.service.orchestrator.store;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.mongodb.ErrorCategory;
import com.mongodb.MongoWriteException;
import com.mongodb.WriteConcern;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Updates;
import com.mongodb.client.model.WriteModel;
import dev.foldsmith.service.messaging.Outages;
import dev.foldsmith.workflow.Codec;
import io.quarkus.runtime.Quarkus;
import jakarta.inject.Singleton;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;

/** The database, and what all its documents have in common. */
@Singleton
public final class Database {
    /** Stands in every document. It rises only with a change that an earlier release would misread. */
    static final int FORMAT = 1;

    /** Only a family's document has this one. A release that knows no families would retract it as unreadable. */
    static final int FAMILY_FORMAT = 2;

    static final String ID = "_id";

    private static final Logger LOG = Logger.getLogger(Database.class);

    private final MongoDatabase database;

    Database(MongoClient client, @ConfigProperty(name = "quarkus.mongodb.database") String name) {
        database = client.getDatabase(name).withWriteConcern(WriteConcern.MAJORITY);
    }

    /**
     * Runs a step that bears repeating, through any outage of the database. Where the database has come to refuse the
     * service, the service stops, and leaves its records unacknowledged.
     */
    public static void patiently(String doing, Runnable step) {
        Outages.outlast(
                doing,
                failure -> {
                    DatabaseErrors.refusal(failure).ifPresent(reason -> {
                        LOG.error(reason);
                        Quarkus.asyncExit(1);
                    });
                    return DatabaseErrors.mayPass(failure);
                },
                step);
    }

    public void ping() {
        database.runCommand(new Document("ping", 1));
    }

    MongoCollection<Document> collection(String name) {
        return database.getCollection(name);
    }

    /** The service's start waits for this, and fails where the database refuses it. */
    static void index(MongoCollection<Document> collection, Bson keys, IndexOptions options) {
        Outages.outlast(
                "creating an index",
                failure -> {
                    DatabaseErrors.refusal(failure).ifPresent(reason -> {
                        throw new io.quarkus.runtime.configuration.ConfigurationException(reason);
                    });
                    return DatabaseErrors.mayPass(failure);
                },
                () -> collection.createIndex(keys, options));
    }

    /** Documents whose field holds the text as it is, in any case. */
    static Bson containing(String field, String text) {
        return Filters.regex(field, Pattern.quote(text).replace("\0", "\\E\\x00\\Q"), "i");
    }

    /** An index of only the documents in which a flag is set, which stays small. */
    static IndexOptions where(String flag) {
        return new IndexOptions().name(flag).partialFilterExpression(Filters.eq(flag, true));
    }

    static Document document(String id) {
        return document(id, FORMAT);
    }

    static Document document(String id, int format) {
        return new Document(ID, id).append("format", format).append("written", Date.from(Instant.now()));
    }

    static Document checked(Document document) {
        if (document.getInteger("format") > FAMILY_FORMAT) {
            throw new IllegalStateException("the document %s has format %d, and this release reads up to %d"
                    .formatted(document.get(ID), document.getInteger("format"), FAMILY_FORMAT));
        }
        return document;
    }

    static Optional<Document> find(MongoCollection<Document> collection, String id) {
        return Optional.ofNullable(collection.find(Filters.eq(id)).first()).map(Database::checked);
    }

    /** False where a document with this id exists. */
    static boolean insert(MongoCollection<Document> collection, Document document) {
        return unlessDuplicate(() -> collection.insertOne(document).wasAcknowledged());
    }

    private static boolean unlessDuplicate(BooleanSupplier write) {
        try {
            return write.getAsBoolean();
        } catch (MongoWriteException e) {
            if (e.getError().getCategory() == ErrorCategory.DUPLICATE_KEY) {
                return false;
            }
            throw e;
        }
    }

    /** Writes a document whose counter follows the stored one's, or is 1. False where another writer was quicker. */
    static boolean advance(MongoCollection<Document> collection, Document document, String counter) {
        int before = document.getInteger(counter) - 1;
        Bson unchanged = Filters.and(Filters.eq(document.get(ID)), Filters.eq(counter, before));
        return before == 0
                ? insert(collection, document)
                : unlessDuplicate(
                        () -> collection.replaceOne(unchanged, document).getMatchedCount() == 1);
    }

    /** Makes the changes in one call, and tells how many found their document. */
    static int writeAll(MongoCollection<Document> collection, List<? extends WriteModel<Document>> changes) {
        return changes.isEmpty() ? 0 : collection.bulkWrite(changes).getMatchedCount();
    }

    /** Losing this write costs no more than a repeated event, so it doesn't wait for the disk. */
    static void markSent(MongoCollection<Document> collection, Bson which) {
        collection.withWriteConcern(WriteConcern.W1).updateMany(which, Updates.set("unsent", false));
    }

    /** What has been unsent for so long that its writer may have died. */
    static Bson overdue() {
        return Filters.and(
                Filters.eq("unsent", true),
                Filters.lt("written", Date.from(Instant.now().minusSeconds(5))));
    }

    static String json(Object state) {
        try {
            return Codec.mapper().writeValueAsString(state);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    static <T> T parse(String json, Class<T> kind) {
        try {
            return Codec.mapper().readValue(json, kind);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
