package dev.foldsmith.parametric;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.semantics.Refinement;
import dev.foldsmith.solve.Answer;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Random inputs for a claim at fixed widths, as the verifier's lowering has them. */
final class Sample {
    private static final int ONE_POISON_IN = 16;

    private Sample() {}

    static Answer.Found of(Claim claim, Refinement refinement, Random random) {
        List<Term> inputs = claim.pair().source().variables().stream()
                .map(variable -> refinement.input(variable).getFirst())
                .flatMap(lane -> List.of(lane.bits(), lane.poison()).stream())
                .toList();
        Map<Term, BigInteger> values = new HashMap<>();
        for (Term variable : Terms.variables(inputs)) {
            values.put(
                    variable,
                    variable.isRare()
                            ? BigInteger.valueOf(random.nextInt(ONE_POISON_IN) == 0 ? 1 : 0)
                            : RandomRule.bits(random, variable.width()));
        }
        return new Answer.Found(values);
    }
}
