package dev.foldsmith.export;

import dev.foldsmith.rewrite.Match;
import dev.foldsmith.rewrite.Rewriter;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.verify.Verifier;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the matches that a rule's patch would rewrite. They are fewer than those of {@code apply}, which sees each one first. */
public final class PatchReach {
    /** The legal integers of the usual 64-bit targets. */
    static final List<Integer> LEGAL = List.of(8, 16, 32, 64);

    private PatchReach() {}

    /** A rule that has no C++ form matches as it does in {@code apply}. */
    public static Rewriter rewriter(List<Rule> rules, Verifier verifier) {
        Map<Rule, Optional<Fold>> folds = Collections.synchronizedMap(new IdentityHashMap<>());
        return new Rewriter(
                rules,
                verifier,
                match -> folds.computeIfAbsent(
                                match.rule(),
                                rule -> Exporter.obstacle(rule).isEmpty()
                                        ? Optional.of(new Fold(rule))
                                        : Optional.empty())
                        .map(fold -> match.isPlain() && isWanted(fold, match))
                        .orElse(true));
    }

    /** Whether a match passes the checks that a patch has and a plugin lacks. */
    static boolean isWanted(Fold fold, Match match) {
        return (match.lanes > 0
                        || mayChangeType(fold, match.bindings().getFirst().widths()))
                && fold.consumed().stream().allMatch(node -> match.feedsOnlyRoot(node.op()));
    }

    /** What InstCombine's {@code shouldChangeType} says on such a target. */
    static boolean mayChangeType(Fold fold, Widths widths) {
        return fold.changeOfType()
                .map(change -> {
                    int from = widths.resolve(change.getKey()).bits();
                    int to = widths.resolve(change.getValue()).bits();
                    return to == 1 || LEGAL.contains(to) || (from != 1 && !LEGAL.contains(from) && to <= from);
                })
                .orElse(true);
    }
}
