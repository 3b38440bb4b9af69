package dev.foldsmith.semantics;

/** What the runs of a source and its target have in common. */
record World(Environment environment, Contents contents, ExposedSlots slots, Unmodelled unmodelled) {}
