package dev.foldsmith.discover;

import java.util.Locale;

/** A way to find targets. */
public enum Method {
    SYNTHESIS,
    STOCHASTIC,
    MODEL;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
