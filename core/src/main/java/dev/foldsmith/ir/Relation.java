package dev.foldsmith.ir;

import java.util.Locale;

/** The predicate of an {@code icmp} or, with the prefix F, of an {@code fcmp}: the outcomes for which it is true. */
public enum Relation implements Detail {
    EQ(Order.UNSIGNED, "="),
    NE(Order.UNSIGNED, "<>"),
    ULT(Order.UNSIGNED, "<"),
    ULE(Order.UNSIGNED, "<="),
    UGT(Order.UNSIGNED, ">"),
    UGE(Order.UNSIGNED, ">="),
    SLT(Order.SIGNED, "<"),
    SLE(Order.SIGNED, "<="),
    SGT(Order.SIGNED, ">"),
    SGE(Order.SIGNED, ">="),
    FFALSE(Order.FLOAT, ""),
    FOEQ(Order.FLOAT, "="),
    FOGT(Order.FLOAT, ">"),
    FOGE(Order.FLOAT, ">="),
    FOLT(Order.FLOAT, "<"),
    FOLE(Order.FLOAT, "<="),
    FONE(Order.FLOAT, "<>"),
    FORD(Order.FLOAT, "<>="),
    FUNO(Order.FLOAT, "?"),
    FUEQ(Order.FLOAT, "=?"),
    FUGT(Order.FLOAT, ">?"),
    FUGE(Order.FLOAT, ">=?"),
    FULT(Order.FLOAT, "<?"),
    FULE(Order.FLOAT, "<=?"),
    FUNE(Order.FLOAT, "<>?"),
    FTRUE(Order.FLOAT, "<>=?");

    private enum Order {
        UNSIGNED,
        SIGNED,
        FLOAT
    }

    private final Order order;
    private final boolean less;
    private final boolean equal;
    private final boolean greater;
    private final boolean unordered;

    Relation(Order order, String outcomes) {
        this.order = order;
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
        return order == Order.FLOAT;
    }

    public boolean isSigned() {
        return order == Order.SIGNED;
    }

    public String keyword() {
        return name().substring(isFloat() ? 1 : 0).toLowerCase(Locale.ROOT);
    }

    /** Whether the other is true for each outcome for which this one is, whatever order each compares by. */
    public boolean hasOutcomesWithin(Relation other) {
        return (other.less || !less)
                && (other.equal || !equal)
                && (other.greater || !greater)
                && (other.unordered || !unordered);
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
            if (other.order == order
                    && other.less == lt
                    && other.equal == eq
                    && other.greater == gt
                    && other.unordered == un) {
                return other;
            }
        }
        throw new AssertionError(this);
    }
}
