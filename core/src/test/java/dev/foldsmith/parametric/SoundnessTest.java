package dev.foldsmith.parametric;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.IrFile;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.WidthCondition;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.semantics.Execution;
import dev.foldsmith.semantics.Lane;
import dev.foldsmith.semantics.Refinement;
import dev.foldsmith.solve.Answer;
import dev.foldsmith.term.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Looks for a false "every width". {@link WidthProverBenchmark} looks for longer. */
class SoundnessTest {
    @Test
    void eachProvedMutantHoldsAtFixedWidths() {
        CrossCheck check =
                mutate(WidthProverTest.trueRules().stream().map(IrFile::text).toList(), 8, new Random(1));

        assertThat(check.proved).as("%s", check).isBetween(check.asked / 10, check.asked * 2 / 3);
        assertThat(check.confirmedWidths).as("%s", check).isGreaterThan(3 * check.openWidths);
    }

    @Test
    void noRuleIsProvedThatFailsForOneInputAtOneWidth() {
        assertThat(hideCounterexamples(150, new Random(1))).isGreaterThan(50);
    }

    static CrossCheck mutate(List<String> rules, int mutantsEach, Random random) {
        CrossCheck check = new CrossCheck(random);
        for (String text : rules) {
            for (int i = 0; i < mutantsEach; i++) {
                Mutants.of(text, random).ifPresent(check::check);
            }
        }
        return check;
    }

    /** Any lemma or run of the automaton that excludes what really happens would prove one of these. Gives how many were made. */
    static int hideCounterexamples(int attempts, Random random) {
        int made = 0;
        for (int i = 0; i < attempts; i++) {
            Optional<Rule> rule = denial(RandomRule.of(random), RandomRule.widths(random, 6), random);
            if (rule.isPresent()) {
                made++;
                assertThat(WidthProver.prove(rule.get(), WidthProverTest.EFFORT))
                        .as(() -> rule.get().toString())
                        .isEmpty();
            }
        }
        return made;
    }

    /** The rule that, at these widths and some inputs, the source does not give what it gives. */
    private static Optional<Rule> denial(Rule rule, Widths widths, Random random) {
        Optional<Claim> claim = rule.at(widths).filter(_ -> !rule.source().has(Op.FREEZE));
        if (claim.isEmpty()) {
            return Optional.empty();
        }
        Refinement fixed = new Refinement(claim.get());
        Execution run = fixed.source();
        Answer.Found sample = Sample.of(claim.get(), fixed, random);
        if (sample.evaluate(run.undefined().or(run.result().getFirst().poison()))
                        .signum()
                != 0) {
            return Optional.empty();
        }
        List<Value> conditions = new ArrayList<>();
        List<Variable> variables = rule.source().variables();
        for (int i = 0; i < variables.size(); i++) {
            Lane lane =
                    fixed.input(claim.get().pair().source().variables().get(i)).getFirst();
            if (Graph.variables(rule.source().instructions()).contains(variables.get(i))) {
                conditions.add(equals(variables.get(i), lane.bits(), sample));
            }
        }
        Value gives = equals(
                rule.source().result().orElseThrow(), run.result().getFirst().bits(), sample);
        Pair pair = rule.pair()
                .withSource(Function.returning(rule.source().parameters(), List.of(), gives))
                .withTarget(Function.returning(rule.source().parameters(), List.of(), Literal.FALSE));
        List<WidthCondition> predicate = widths.types().entrySet().stream()
                .map(entry -> WidthCondition.parse(
                        entry.getKey() + " == " + entry.getValue().bits()))
                .toList();
        return Optional.of(new Rule(pair, conditions, predicate, widths, rule.binding(), rule.evidence()));
    }

    private static Value equals(Value value, Term bits, Answer.Found sample) {
        return Instruction.compare(Relation.EQ, value, Literal.of(value.type(), sample.evaluate(bits)));
    }
}
