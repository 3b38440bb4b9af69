package dev.foldsmith.contracts;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;

@JsonClassDescription("Where a rule fires in one tree of real code, as mining found.")
public record Sites(
        @JsonPropertyDescription("The tree's name. A later count for the same tree replaces this one.")
        String tree,

        int count,

        @JsonPropertyDescription("Some of them, each as FILE:LINE.")
        List<String> places) {
    /** The most places that are kept of one tree. */
    public static final int MAX_PLACES = 10;
}
