package dev.foldsmith.system;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.ReplaceOptions;
import dev.foldsmith.contracts.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.bson.Document;

/** The folders of what each release wrote, which every later one must open and finish. */
final class Fixtures {
    static final Path ROOT = Deployment.HOME.resolve("system-tests/src/test/fixtures");
    static final List<String> COLLECTIONS = List.of("rules", "shapes", "sources", "verdicts", "outcomes", "jobs");

    /** The ids of two submissions: one that had ended, and one in mid-run. */
    static final String ENDED = "fixture-ended";

    static final String RUNNING = "fixture-running";

    /** A line of {@code records.jsonl}. */
    record Sent(Topic topic, String key, JsonNode value) {}

    private Fixtures() {}

    /** Puts a folder's documents into the database, in place of any with the same ids. */
    static void load(Path folder, MongoDatabase database) throws IOException {
        for (String name : COLLECTIONS) {
            for (String line : Files.readAllLines(folder.resolve(name + ".jsonl"))) {
                Document document = Document.parse(line);
                database.getCollection(name)
                        .replaceOne(Filters.eq(document.get("_id")), document, new ReplaceOptions().upsert(true));
            }
        }
    }
}
