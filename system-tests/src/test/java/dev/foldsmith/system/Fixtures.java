package dev.foldsmith.system;

import com.fasterxml.jackson.databind.JsonNode;
import dev.foldsmith.contracts.Topic;
import java.nio.file.Path;
import java.util.List;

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
}
