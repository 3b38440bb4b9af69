package dev.foldsmith.syntax;

import dev.foldsmith.ir.Refusal;

/** The largest input that the parser takes. Each is far above any reported fold. */
public final class Limits {
    public static final int WIDTH = 1024;
    public static final int LANES = 256;
    public static final int NESTING = 32;
    public static final int INSTRUCTIONS = 500;
    public static final int OPERANDS = 256;
    public static final int CONSTANT_BYTES = 4096;
    public static final int METADATA_NODES = 1000;

    private Limits() {}

    /** Refuses a figure that is past its limit, naming both. */
    public static int check(long figure, int limit, String what, int line) {
        if (figure > limit) {
            throw Refusal.cannot(line, "%s is %d, past the limit of %d".formatted(what, figure, limit));
        }
        return (int) figure;
    }
}
