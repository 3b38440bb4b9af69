package dev.foldsmith.parametric;

import static dev.foldsmith.rewrite.Rules.VERIFIER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Type;
import dev.foldsmith.rule.ProofMethod;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;

/** Asks the prover, and checks each "every width" with the verifier at fixed widths up to i256. It keeps count. */
final class CrossCheck {
    private static final List<Integer> SIZES = Stream.concat(Stream.of(1, 2, 3, 4, 8, 32), Mutants.PLANTED.stream())
            .toList();

    /** Up to here the verifier must give a proof. Beyond, where it may have no answer, it must not refute. */
    private static final int ALWAYS_DECIDED = 4;

    private static final int RANDOM_COMBINATIONS = 60;
    private static final int MOST_COMBINATIONS = 12;

    int asked;
    int proved;
    int confirmedWidths;
    int openWidths;

    private final Random random;

    CrossCheck(Random random) {
        this.random = random;
    }

    Optional<ProofMethod> check(Rule rule) {
        asked++;
        Optional<ProofMethod> method = WidthProver.prove(rule, WidthProverTest.EFFORT);
        if (method.isPresent()) {
            proved++;
            widths(rule).forEach(widths -> confirm(rule, widths));
        }
        return method;
    }

    private void confirm(Rule rule, Widths widths) {
        Claim claim = rule.at(widths).orElseThrow();
        boolean small = widths.largest() <= ALWAYS_DECIDED;
        Verdict verdict = VERIFIER.verify(claim, small ? Effort.of(60_000) : Effort.of(0), false);
        assertThat(small ? verdict.holds() : verdict.kind() != Verdict.Kind.INVALID)
                .as(() -> "at " + widths + ", " + verdict.describe() + ", of\n" + rule)
                .isTrue();
        confirmedWidths += verdict.holds() ? 1 : 0;
        openWidths += verdict.holds() ? 0 : 1;
    }

    private Stream<Widths> widths(Rule rule) {
        Widths own = rule.instanceWidths();
        List<Widths> all = new ArrayList<>();
        SIZES.forEach(size -> all.add(own.map(_ -> new Type.Int(size))));
        for (int i = 0; i < RANDOM_COMBINATIONS; i++) {
            all.add(own.map(_ -> new Type.Int(SIZES.get(random.nextInt(SIZES.size())))));
        }
        return all.stream()
                .distinct()
                .filter(widths -> rule.at(widths).isPresent())
                .limit(MOST_COMBINATIONS);
    }

    @Override
    public String toString() {
        return "%d of %d rules proved; the verifier agreed at %d widths, and had no answer at %d"
                .formatted(proved, asked, confirmedWidths, openWidths);
    }
}
