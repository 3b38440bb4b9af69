package dev.foldsmith.search;

import dev.foldsmith.rule.Rule;

/** A rule that a strategy proposes, and what it changes. */
public record Candidate(Rule rule, String change) {}
