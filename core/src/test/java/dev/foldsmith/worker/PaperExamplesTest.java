package dev.foldsmith.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.IrFile;
import dev.foldsmith.compare.Generality;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.rewrite.Coverage;
import dev.foldsmith.rewrite.Rules;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.workflow.Outcome;
import dev.foldsmith.workflow.Status;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each example's rule must fire wherever the rule that the LPG paper gives for it does. */
class PaperExamplesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"xor-and-xor", "clamp", "bit-position", "remainder", "negated-sign", "smear", "float-equation"})
    void theRuleIsAtLeastAsGeneralAsThePapers(String example) {
        IrFile file = IrFile.readRule("worker/paper/" + example);
        Rule papers = Rules.rule(file);
        Outcome outcome = Examples.outcome(example);
        assertThat(outcome.status()).as(outcome.reason()).isEqualTo(Status.GENERALIZED);
        Rule rule = outcome.rule();
        assertThat(Stream.of(file.notes().get("covered-at").split(" ", -1)).map(Widths::parse))
                .allSatisfy(each -> assertThat(Generality.covers(rule, papers, each, Rules.VERIFIER))
                        .as("%s at %s", rule.text(), each)
                        .isTrue());
        assertThat(Rules.VERIFIER
                        .verify(Claim.of(PairParser.parse(outcome.proof())), Effort.of(20_000), false)
                        .holds())
                .isTrue();
        assertThat(Rule.parse(rule.toString())).isEqualTo(rule);
    }

    @Test
    void aLinearRuleIsProvedAtEveryWidth() {
        assertThat(Examples.outcome("xor-and-xor").rule().evidence().describeWidths())
                .isEqualTo("W=i1..i64");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a-load-round-trip",
                "b-store-round-trip",
                "c-memory-operand",
                "d-pointer-load",
                "e-dead-store",
                "f-store-through-copies",
                "g-address-copy",
                "h-load-through-slot",
                "i-spill-around-load"
            })
    void eachLcccPatternBecomesARuleThatDoesAsWellAsItsTarget(String name) {
        Outcome outcome = Examples.outcome("lccc/" + name);
        Pair instance = PairParser.parse(Examples.instance("lccc/" + name));
        assertThat(outcome.status()).as(outcome.reason()).isEqualTo(Status.GENERALIZED);
        assertThat(Coverage.rewrite(outcome.rule(), instance, Rules.VERIFIER)
                        .orElseThrow()
                        .size())
                .isLessThanOrEqualTo(instance.target().size());
    }
}
