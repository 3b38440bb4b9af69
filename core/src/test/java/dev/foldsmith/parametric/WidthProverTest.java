package dev.foldsmith.parametric;

import static dev.foldsmith.rewrite.Rules.VERIFIER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.IrFile;
import dev.foldsmith.rewrite.Rules;
import dev.foldsmith.rule.ProofMethod;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.verify.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class WidthProverTest {
    /** The usual steps, with time enough for a busy machine. */
    static final Effort EFFORT = new Effort(Effort.EVERY_WIDTH.work(), 600_000);

    static List<IrFile> trueRules() {
        return IrFile.under("parametric/true");
    }

    static List<IrFile> falseRules() {
        return IrFile.under("parametric/false");
    }

    @ParameterizedTest
    @MethodSource("trueRules")
    void provesByTheExpectedMethod(IrFile file) {
        assertThat(WidthProver.prove(Rule.parse(file.text()), EFFORT))
                .contains(file.notes().expected(ProofMethod.class));
    }

    @ParameterizedTest
    @MethodSource("falseRules")
    void hasNoAnswerForARuleThatFailsAtSomeWidth(IrFile file) {
        Rule rule = Rule.parse(file.text());
        Widths failing = Widths.parse(file.notes().get("fails-at"));

        assertThat(VERIFIER.verify(rule.at(failing).orElseThrow(), Effort.of(60_000), false)
                        .kind())
                .isEqualTo(Verdict.Kind.INVALID);
        assertThat(WidthProver.prove(rule, EFFORT)).isEmpty();
    }

    @Test
    void withoutWorkItAsksNoSolver() {
        assertThat(WidthProver.prove(read("true/sum-of-parts"), Effort.of(0))).contains(ProofMethod.AUTOMATA);
        assertThat(WidthProver.prove(read("true/cancelled-factor"), Effort.of(0)))
                .isEmpty();
    }

    @Test
    void tellsWhetherUndefNeedsAFreeze() {
        Rule doubled = Rules.unchecked(
                "widths: W >= 2", "iW (iW %x)", "", "%r = shl iW %x, 1|ret iW %r", "%r = add iW %x, %x|ret iW %r");
        Rule negated = Rules.unchecked(
                "widths: W >= 2",
                "iW (iW %x)",
                "",
                "%a = add iW %x, %x|%r = xor iW %a, -1|ret iW %r",
                "%a = sub iW -1, %x|%r = sub iW %a, %x|ret iW %r");

        assertThat(WidthProver.prove(doubled, EFFORT)).isPresent();
        Prover prover = new Prover(Toolchain.discover());
        assertThat(prover.isUndefSafeAtEveryWidth(doubled)).isFalse();
        assertThat(prover.isUndefSafeAtEveryWidth(negated)).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            float (float %x); %r = fneg float %x|ret float %r
            <2 x iW> (<2 x iW> %x); %r = add <2 x iW> %x, %x|ret <2 x iW> %r
            iW (ptr %p, iW %x); %v = load i8, ptr %p|ret iW %x
            iW (iW %x); br label %next|next:|ret iW %x
            iW (iW %x); %r = add iW %x, undef|ret iW %r
            iW (iW %x); %r = call iW @llvm.clmul(iW %x, iW %x)|ret iW %r
            """)
    void hasNoAnswerForWhatItDoesNotModel(String signature, String body) {
        assertThat(WidthProver.prove(Rules.unchecked("prover: none", signature, "", body, body), EFFORT))
                .isEmpty();
    }

    private static Rule read(String name) {
        return Rule.parse(IrFile.read("parametric/" + name).text());
    }
}
