package dev.foldsmith.mine;

import dev.foldsmith.rule.Rule;
import java.util.List;
import java.util.Optional;

/**
 * A fold with its evidence from real code.
 *
 * @param sites how many roots one of its rules matches
 * @param saved the instructions that all its sites lose once InstCombine has run again, from a sample where they differ much
 * @param places some of the sites, from each project in turn
 * @param inLlvm the relatives whose instance {@code opt -O2} already folds, which are left out of the fold
 */
public record Ranked(
        int rank, Fold fold, int sites, int saved, List<String> projects, List<Place> places, List<Rule> inLlvm) {
    /** What speaks for the fold, in a line. */
    public String evidence() {
        return "%s at %s in %s"
                .formatted(
                        fold.gain() == Fold.Gain.UOPS
                                ? "For the back end: saves uOps"
                                : "Saves " + counted(saved, "instruction"),
                        counted(sites, "site"),
                        String.join(", ", projects));
    }

    /** How much of its family LLVM has, where it has relatives. */
    public Optional<String> family() {
        int relatives = fold.family().relatives().size() + inLlvm.size();
        return relatives == 0
                ? Optional.empty()
                : Optional.of("It has %s, of which LLVM already does %s."
                        .formatted(counted(relatives, "relative"), inLlvm.isEmpty() ? "none" : inLlvm.size()));
    }

    public static String counted(int number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
