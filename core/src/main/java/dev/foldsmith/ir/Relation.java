package dev.foldsmith.ir;

import java.util.Locale;

/** The predicate of an {@code icmp} or, with the prefix F, of an {@code fcmp}: the outcomes for which it is true. */
public enum Relation implements Detail {
    EQ("="),
    NE("<>"),
    ULT("<"),
    ULE("<="),
    UGT(">"),
    UGE(">="),
    SLT("<"),
    SLE("<="),
    SGT(">"),
    SGE(">="),
    FFALSE(""),
    FOEQ("="),
    FOGT(">"),
    FOGE(">="),
    FOLT("<"),
    FOLE("<="),
    FONE("<>"),
    FORD("<>="),
    FUNO("?"),
    FUEQ("=?"),
    FUGT(">?"),
    FUGE(">=?"),
    FULT("<?"),
    FULE("<=?"),
    FUNE("<>?"),
    FTRUE("<>=?");

    private final boolean less;
    private final boolean equal;
    private final boolean greater;
    private final boolean unordered;

    Relation(String outcomes) {
        less = outcomes.contains("<");
        equal = outcomes.contains("=");
        greater = outcomes.contains(">");
        unordered = outcomes.contains("?");
    }

    public boolean less() {
        return less;
    }

    public boolean equal() {
        return equal;
    }

    public boolean greater() {
        return greater;
    }

    public boolean unordered() {
        return unordered;
    }

    public boolean isFloat() {
        return name().charAt(0) == 'F';
    }

    public boolean isSigned() {
        return name().charAt(0) == 'S';
    }

    public String keyword() {
        return name().substring(isFloat() ? 1 : 0).toLowerCase(Locale.ROOT);
    }

    /** The predicate that means the same with the operands exchanged. */
    public Relation swapped() {
        return less == greater ? this : with(greater, equal, less, unordered);
    }

    /** The predicate that is true where this one is false. */
    public Relation negated() {
        return with(!less, !equal, !greater, isFloat() && !unordered);
    }

    private Relation with(boolean lt, boolean eq, boolean gt, boolean un) {
        for (Relation other : values()) {
            boolean sameFamily = other.isFloat() == isFloat() && other.isSigned() == isSigned();
            if (sameFamily && other.less == lt && other.equal == eq && other.greater == gt && other.unordered == un) {
                return other;
            }
        }
        throw new AssertionError(this);
    }
}
