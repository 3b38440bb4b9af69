package dev.foldsmith.ir;

/**
 * An attribute, marker or piece of metadata that has a meaning but no lowering. It is kept as it was written, so that a
 * verifier can hold the target to it and a printer can pass it on.
 */
public record Annotation(Kind kind, String text) {
    /** Marks a call whose callee has a body, which is not read. */
    public static final Annotation DEFINED_CALLEE = new Annotation(Kind.FUNCTION, "\"foldsmith-defined-callee\"");

    /** Marks a call whose callee is not the C library's, whatever its name. */
    public static final Annotation NO_BUILTIN = new Annotation(Kind.FUNCTION, "nobuiltin");

    public static final Annotation NULL_IS_VALID = new Annotation(Kind.FUNCTION, "null_pointer_is_valid");

    public static final Annotation TAIL = new Annotation(Kind.MARKER, "tail");

    /** Where it is written. All but the first two stand among the result's attributes. */
    public enum Kind {
        /** A promise about a parameter, an argument or a result, such as {@code noalias}. */
        VALUE,
        /** How a value is passed, such as {@code zeroext}. */
        PASSING,
        /** A calling convention. */
        CONVENTION,
        /** The fixed parameters of a variadic callee. */
        VARIADIC,
        /** An attribute of a function or a call, such as {@code memory(read)}. */
        FUNCTION,
        /** The word before {@code call}. */
        MARKER,
        /** A name for all of an access's aliasing metadata, such as {@code !tbaa}. */
        ALIASING,
        /** The kind of any other metadata. */
        METADATA
    }

    /** The keyword or the quoted key, without arguments. */
    public String name() {
        return text.split("[(=]", 2)[0];
    }

    /** The text without quotes, as in {@code key=value}. */
    public String unquoted() {
        return text.replace("\"", "");
    }

    /** What stands between the outer brackets, or nothing. */
    public String arguments() {
        return text.endsWith(")") ? text.substring(text.indexOf('(') + 1, text.length() - 1) : "";
    }

    /** Whether a caller and its callee must agree on it, so that it can be neither added nor dropped. */
    public boolean isAbi() {
        return kind == Kind.PASSING || kind == Kind.CONVENTION || kind == Kind.VARIADIC;
    }

    /** Whether a proof could lean on it. The others can only hold back a refutation. */
    public boolean isPremise() {
        return kind != Kind.ALIASING && !equals(DEFINED_CALLEE);
    }
}
