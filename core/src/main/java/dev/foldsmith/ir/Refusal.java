package dev.foldsmith.ir;

import static java.util.Objects.requireNonNull;

/** IR that is wrong, or that Foldsmith has no meaning for. The message names the cause. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Whose fault it is. */
    public enum Kind {
        MALFORMED,
        UNSUPPORTED
    }

    private final Kind kind;
    private final int line;

    /** Line 0 stands for none. */
    public Refusal(Kind kind, int line, String cause) {
        super(cause, null, false, false);
        this.kind = kind;
        this.line = line;
    }

    public static Refusal malformed(int line, String cause) {
        return new Refusal(Kind.MALFORMED, line, cause);
    }

    public static Refusal unsupported(int line, String construct) {
        return cannot(line, construct + " is not supported");
    }

    /** A refusal of what is unsupported, with a whole sentence as its cause. */
    public static Refusal cannot(int line, String cause) {
        return new Refusal(Kind.UNSUPPORTED, line, cause);
    }

    public Kind kind() {
        return kind;
    }

    public int line() {
        return line;
    }

    public String reason() {
        return requireNonNull(getMessage());
    }

    /** The cause as a compiler reports it: {@code file:line: cause}. */
    public String describe(String file) {
        return file + (line > 0 ? ":" + line : "") + ": " + reason();
    }
}
