package dev.foldsmith.ir;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** An instruction's flags, in the order in which LLVM prints them. */
public enum Flag {
    INBOUNDS,
    NUSW,
    NUW,
    NSW,
    EXACT,
    DISJOINT,
    NNEG,
    SAMESIGN,
    /** The {@code i1 true} argument of {@code abs}, {@code ctlz} and {@code cttz}: the edge case is poison. */
    EDGE,
    REASSOC,
    NNAN,
    NINF,
    NSZ,
    ARCP,
    CONTRACT,
    AFN;

    public static final Set<Flag> FAST_MATH = Set.copyOf(EnumSet.range(REASSOC, AFN));

    /** The flags that allow another result without saying which. */
    public static final Set<Flag> APPROXIMATE = Set.of(REASSOC, ARCP, CONTRACT, AFN);

    /** The flag that a function attribute, written as {@code key=value}, has the code generator see on each float operation. */
    public static final SortedMap<String, Flag> IMPLIED = Collections.unmodifiableSortedMap(new TreeMap<>(
            Map.of("no-nans-fp-math=true", NNAN, "no-infs-fp-math=true", NINF, "no-signed-zeros-fp-math=true", NSZ)));

    public String keyword() {
        return name().toLowerCase(Locale.ROOT);
    }
}
