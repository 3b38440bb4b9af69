package dev.foldsmith.discover;

/** An input on which the source is defined, and its result there. */
@SuppressWarnings("ArrayRecordComponent") // Examples are told apart by identity.
record Example(long[] inputs, long result) {}
