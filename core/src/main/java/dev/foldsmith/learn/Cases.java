package dev.foldsmith.learn;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Value;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.semantics.Lane;
import dev.foldsmith.semantics.Refinement;
import dev.foldsmith.solve.Samples;
import dev.foldsmith.term.Columns;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Samples of where a rule fires: values of its constants and inputs for which its source is defined. */
public final class Cases {
    private static final int LANES = 256;
    private static final int MAX_RUNS = 40;

    private Cases() {}

    /** Up to so many different rows of the values, which are scalars of the rule's source. The first is often the instance's. */
    public static List<long[]> of(Rule rule, List<? extends Value> values, Widths widths, int wanted) {
        Substitution concrete = Substitution.ofTypes(widths::resolve);
        Optional<Claim> tiny = TinyWidths.claim(rule, widths);
        if (tiny.isEmpty() || widths.largest() > 64) {
            return List.of();
        }
        Claim claim = rule.claim().substitute(concrete);
        Layout layout = tiny.get().pair().layout();
        Refinement refinement = new Refinement(claim.withPair(claim.pair().withLayout(layout)));
        Term defined = refinement.defined();
        List<Lane> lanes = values.stream()
                .map(value -> refinement.source().lanes(concrete.apply(value)).getFirst())
                .toList();
        Term usable = lanes.stream().map(lane -> lane.poison().not()).reduce(defined, Term::and);
        List<Term> roots =
                Stream.concat(Stream.of(usable), lanes.stream().map(Lane::bits)).toList();
        List<Term> variables = Terms.variables(roots).stream()
                .filter(variable -> !variable.isRare() && variable.width() <= 64)
                .toList();
        Columns columns = new Columns(roots, LANES);
        SplittableRandom random = new SplittableRandom(6);
        Map<List<Long>, long[]> rows = new LinkedHashMap<>();
        long[] column = new long[LANES];
        for (int run = 0; run < MAX_RUNS && rows.size() < wanted; run++) {
            for (Term variable : variables) {
                Arrays.setAll(
                        column,
                        lane -> lane % 2 == 0
                                ? random.nextLong() >>> (64 - variable.width())
                                : Samples.next(random, variable.width()));
                columns.set(variable, column, 0, LANES);
            }
            columns.run(LANES);
            for (int lane = 0; lane < LANES && rows.size() < wanted; lane++) {
                int at = lane;
                if (columns.values(usable)[lane] != 0) {
                    long[] row = lanes.stream()
                            .mapToLong(each -> columns.values(each.bits())[at])
                            .toArray();
                    rows.putIfAbsent(Arrays.stream(row).boxed().toList(), row);
                }
            }
        }
        return List.copyOf(rows.values());
    }
}
