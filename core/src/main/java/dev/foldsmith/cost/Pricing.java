package dev.foldsmith.cost;

import org.jspecify.annotations.Nullable;

/**
 * What a rule costs at its instance's widths and constants, and whether it pays.
 *
 * @param model who measured, such as {@code llvm-mca, x86_64 skylake}, or that instructions were counted and why
 * @param reason where the rule does not pay, why
 */
public record Pricing(Cost before, Cost after, String model, boolean pays, String reason) {
    /** The uOps are absent where they could not be measured. */
    public record Cost(@Nullable Integer uops, int instructions) {}
}
