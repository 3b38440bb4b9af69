package dev.foldsmith.ir;

import java.util.List;

/** What an instruction holds besides its operands and flags. */
public sealed interface Detail permits Relation, OpenMask, Detail.Numbers, Detail.Names {
    Detail NONE = new Numbers(List.of());

    static Detail of(int number) {
        return new Numbers(List.of(number));
    }

    /** A shuffle mask (-1 for poison), aggregate indices, an alignment, a class mask or a fixed-point scale. */
    record Numbers(List<Integer> values) implements Detail {}

    /** Block labels, or the one name of a callee. */
    record Names(List<String> values) implements Detail {}
}
