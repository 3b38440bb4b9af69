package dev.foldsmith.contracts;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;

@JsonClassDescription(
        "Graphs that a mining client has cut, whose targets are to be searched at low priority. No rule comes of this.")
public record SearchRequest(
        int version,

        @JsonPropertyDescription("Comes back in the answer.")
        String id,

        @JsonPropertyDescription("The mining run, whose searches and jobs get one share of the workers.")
        String batch,

        List<Graph> graphs) {
    /** The most graphs in one request, so that it soon leaves its slot to others. */
    public static final int MAX_GRAPHS = 16;

    public record Graph(
            @JsonPropertyDescription("A module with @src.") String source,

            @JsonPropertyDescription("Whether the target is to save uOps, and not instructions.")
            boolean uops) {}
}
