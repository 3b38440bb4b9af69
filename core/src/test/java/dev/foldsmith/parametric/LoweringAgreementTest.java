package dev.foldsmith.parametric;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.semantics.Execution;
import dev.foldsmith.semantics.Lane;
import dev.foldsmith.semantics.Refinement;
import dev.foldsmith.solve.Answer;
import java.math.BigInteger;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Holds the lowering at symbolic widths to the one at fixed widths, and the lemmas to arithmetic. */
class LoweringAgreementTest {
    private static final int WIDTHS_PER_RULE = 4;
    private static final int SAMPLES_PER_WIDTH = 8;

    @Test
    void bothLoweringsAgreeAtFixedWidths() {
        assertThat(agreeingOperations(new Random(1), 1200)).containsAll(modelled());
    }

    private static Set<Op> modelled() {
        Set<Op> modelled = EnumSet.range(Op.ADD, Op.XOR);
        modelled.addAll(EnumSet.range(Op.ABS, Op.USHL_SAT));
        modelled.addAll(List.of(Op.TRUNC, Op.ZEXT, Op.SEXT, Op.ICMP, Op.SELECT, Op.FREEZE, Op.EXTRACTVALUE, Op.EXPECT));
        modelled.remove(Op.CLMUL);
        return modelled;
    }

    /** Fails where the two differ, and gives the operations that were compared. */
    static Set<Op> agreeingOperations(Random random, int rules) {
        Set<Op> compared = EnumSet.noneOf(Op.class);
        for (int i = 0; i < rules; i++) {
            Rule rule = RandomRule.of(random);
            Lowered lowered = Lowered.of(rule);
            for (int j = 0; j < WIDTHS_PER_RULE; j++) {
                Widths widths = rule.pair().has(Op.BSWAP)
                        ? Widths.of(Map.of("W1", new Type.Int(16 + 16 * j), "W2", new Type.Int(70)))
                        : RandomRule.widths(random, j == 0 ? 70 : 6);
                rule.at(widths).ifPresent(claim -> {
                    lowered.compare(widths, claim, random);
                    rule.source().instructions().forEach(instruction -> compared.add(instruction.op()));
                });
            }
        }
        return compared;
    }

    /** The source's freezes give zero. */
    private record Lowered(Rule rule, Inputs inputs, Word violation, Run source, Run.Lane result, List<Word> lemmas) {
        static Lowered of(Rule rule) {
            Inputs inputs = new Inputs();
            Word violation = Violation.of(inputs, rule.claim(), rule.widthConditions());
            Run source = new Run(inputs, bits -> bits.like(0));
            Run.Lane result = source.execute(rule.source()).getFirst();
            return new Lowered(rule, inputs, violation, source, result, Lemmas.about(violation));
        }

        void compare(Widths widths, Claim claim, Random random) {
            Refinement fixed = new Refinement(claim);
            Execution run = fixed.runSource(site -> fixed.terms().constant(site.width(), 0));
            Lane expected = run.result().getFirst();
            boolean freezes = rule.pair().has(Op.FREEZE);
            for (int i = 0; i < SAMPLES_PER_WIDTH; i++) {
                Answer.Found sample = Sample.of(claim, fixed, random);
                Evaluation symbolic = evaluation(widths, claim, fixed, sample);
                boolean undefined = sample.evaluate(run.undefined()).signum() != 0;
                boolean poison = sample.evaluate(expected.poison()).signum() != 0;
                boolean wrong = sample.evaluate(fixed.admissible().and(fixed.wrong(run)))
                                .signum()
                        != 0;
                require(symbolic.holds(inputs.admitted()), "the admitted widths", widths);
                require(lemmas.stream().allMatch(symbolic::holds), "a lemma", widths);
                require(symbolic.holds(source.undefined()) == undefined, "undefined behaviour", widths);
                require(undefined || symbolic.holds(result.poison()) == poison, "poison", widths);
                require(
                        undefined || poison || symbolic.value(result.bits()).equals(sample.evaluate(expected.bits())),
                        "the value",
                        widths);
                require(freezes || symbolic.holds(violation) == wrong, "refinement", widths);
            }
        }

        private void require(boolean agrees, String what, Widths widths) {
            assertThat(agrees).as(() -> what + " at " + widths + " of\n" + rule).isTrue();
        }

        private Evaluation evaluation(Widths widths, Claim claim, Refinement fixed, Answer.Found sample) {
            Map<Word, BigInteger> values = new HashMap<>();
            List<Variable> variables = rule.source().variables();
            for (int i = 0; i < variables.size(); i++) {
                Lane lane =
                        fixed.input(claim.pair().source().variables().get(i)).getFirst();
                values.put(inputs.lane(variables.get(i)).bits(), sample.evaluate(lane.bits()));
                values.put(inputs.lane(variables.get(i)).poison(), sample.evaluate(lane.poison()));
            }
            return new Evaluation(inputs.words().unknowns(), widths, values);
        }
    }
}
