package dev.foldsmith.search;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Value;
import dev.foldsmith.learn.Cases;
import dev.foldsmith.learn.Learner;
import dev.foldsmith.learn.Sketch;
import dev.foldsmith.learn.Table;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Learns the precondition of a pair that its user wrote with symbolic constants, and leaves both functions as they are:
 *
 * <pre>{@code x <u C1 && umax(x, y) <u C2 => x <u C1 && y <u C2}</pre>
 *
 * gets {@code C2 >=u C1}, whether it had no precondition or a stronger one.
 */
public final class LearnPrecondition {
    /** Nearly any pair holds for a value or two, such as 0, and is no fold for that. */
    private static final int FEWEST_CASES = 3;

    /** A precondition is learned around one valid case, which may be an odd one, so several are tried. */
    private static final int SEEDS = 3;

    private static final int KEPT_ROWS = 64;

    private LearnPrecondition() {}

    /** For a rule that is wrong as it stands. Its variables keep their names. */
    public static Optional<Rule> missing(Rule rule, Search search) {
        return sketch(rule)
                .flatMap(sketch -> search.inTime(() -> {
                    Table table = new Table(sketch, _ -> List.of());
                    Widths widths = Collections.max(Table.widths(sketch));
                    List<long[]> valid = table.solvable(widths);
                    return valid.stream()
                            .limit(valid.size() < FEWEST_CASES ? 0 : SEEDS)
                            .flatMap(seed -> learn(table, Map.of(widths, List.of(seed)), search).stream())
                            .max(Comparator.comparingDouble(learned -> learned.coverage() - learned.price()))
                            .map(Learner.Learned::rule);
                }));
    }

    /** For a rule that holds. The new precondition keeps a sample of the old one's cases, and the verifier checks the rest. */
    public static Optional<Candidate> weaker(Rule rule, Search search) {
        return sketch(rule)
                .filter(sketch -> !sketch.rule().conditions().equals(rule.conditions()))
                .flatMap(sketch -> search.inTime(() -> {
                    Map<Widths, List<long[]>> kept = new LinkedHashMap<>();
                    Table.widths(sketch)
                            .forEach(widths -> kept.put(
                                    widths, Cases.of(rule, List.<Value>copyOf(sketch.symbols()), widths, KEPT_ROWS)));
                    return learn(new Table(sketch, _ -> List.of()), kept, search);
                }))
                .map(learned ->
                        new Candidate(learned.rule().changed(learned.rule().claim()), ""));
    }

    private static Optional<Learner.Learned> learn(Table table, Map<Widths, List<long[]>> kept, Search search) {
        return search.inTime(() -> new Learner(table, kept, search.prover()).learn(Double.NEGATIVE_INFINITY));
    }

    /** The rule without its conditions on constants. Its facts about values stay. */
    private static Optional<Sketch> sketch(Rule rule) {
        List<Value> facts =
                rule.conditions().stream().filter(each -> !each.isConstant()).toList();
        return Optional.of(new Sketch(rule.withClaim(new Claim(rule.pair(), facts)), rule.constants(), List.of()))
                .filter(sketch -> !sketch.symbols().isEmpty()
                        && sketch.symbols().stream()
                                .allMatch(each -> rule.binding().containsKey(each.name()))
                        && !Table.widths(sketch).isEmpty());
    }
}
