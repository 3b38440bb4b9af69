package dev.foldsmith.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.tool.Toolchain;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProverTest {
    private final Prover prover = new Prover(Toolchain.discover(Map.of()));

    /** The verdict on replacing an expression over one float input with that input. */
    private Verdict verify(String input, String expression, Effort effort) {
        String head = "(half %" + input + ") {\n";
        return prover.verify(
                Claim.of(PairParser.parse("define half @src" + head + "%r = " + expression + "\nret half %r\n}\n"
                        + "define half @tgt" + head + "ret half %" + input + "\n}\n")),
                effort,
                false);
    }

    @Test
    void aCounterexampleNamesTheInputsOfItsOwnQuestion() {
        for (String input : List.of("0", "arg0")) {
            Verdict verdict = verify(input, "fneg half %" + input, Effort.MODEST);
            assertThat(verdict.counterexample().orElseThrow().inputs())
                    .extracting(Counterexample.Input::name)
                    .containsExactly(input);
        }
    }

    @Test
    void moreEffortAsksAgainOnlyWhatStayedOpen() {
        String certain = "fneg half %x";
        assertThat(verify("x", certain, Effort.MODEST)).isSameAs(verify("x", certain, Effort.INSTANCE));
        String approximate = "fadd reassoc half %x, 1.0";
        Verdict doubt = verify("x", approximate, Effort.MODEST);
        assertThat(doubt).isInstanceOf(Verdict.InDoubt.class).isSameAs(verify("x", approximate, Effort.MODEST));
        assertThat(verify("x", approximate, Effort.INSTANCE)).isNotSameAs(doubt);
    }
}
