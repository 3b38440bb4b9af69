package dev.foldsmith.differential;

import java.util.List;

/** The machine that a pair is for. */
record Machine(String dataLayout, String sizeType) {
    private static final Machine SMALL = new Machine("e-p:16:16", "i16");

    /** Most have short pointers, with which both verifiers are quicker. */
    static final List<Machine> WEIGHTED = List.of(
            SMALL,
            SMALL,
            SMALL,
            SMALL,
            new Machine("E-p:32:32", "i32"),
            new Machine("e", "i64"),
            new Machine("e-p:32:32:32:16", "i16"));
}
