package dev.foldsmith.parametric;

/** The rule has something that has no meaning at a symbolic width here, or is too large. */
final class OutOfReach extends RuntimeException {
    private static final long serialVersionUID = 1L;

    OutOfReach(String what) {
        super(what, null, false, false);
    }
}
