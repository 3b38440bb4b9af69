package dev.foldsmith.export;

/** Where printed code will live, which decides what it is given and what it may call. */
enum Home {
    /** It gets the instruction, a builder and a query, and cannot ask InstCombine anything. */
    PLUGIN,
    INSTCOMBINE,
    /** It gets only the root's operands, which may belong to no instruction yet, and changes nothing. */
    INSTSIMPLIFY
}
