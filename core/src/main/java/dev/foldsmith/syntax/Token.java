package dev.foldsmith.syntax;

/** A word of IR and its place. A name's text is without sigil and quotes. */
public record Token(Kind kind, String text, int line, int start, int end) {
    /** What sort of word it is. */
    public enum Kind {
        LOCAL,
        GLOBAL,
        METADATA,
        HASH,
        LABEL,
        WORD,
        NUMBER,
        STRING,
        PUNCTUATION,
        END
    }

    public boolean is(String keyword) {
        return (kind == Kind.WORD || kind == Kind.PUNCTUATION) && text.equals(keyword);
    }

    @Override
    public String toString() {
        return switch (kind) {
            case LOCAL -> "%" + text;
            case GLOBAL -> "@" + text;
            case METADATA -> "!" + text;
            case HASH -> "#" + text;
            case LABEL -> text + ":";
            case END -> "the end of the input";
            default -> "'" + text + "'";
        };
    }
}
