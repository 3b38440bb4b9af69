package dev.foldsmith.cost;

/** uOps could not be counted. The message says why. */
final class Unmeasurable extends Exception {
    private static final long serialVersionUID = 1L;

    Unmeasurable(String reason) {
        super(reason, null, false, false);
    }
}
