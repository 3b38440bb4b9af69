package dev.foldsmith.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.rule.InfixReader;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.tool.Toolchain;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

    /** Each holds at every width without undef. Some fail for undef only at widths beyond those that choices are tried at. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        x << 1 => x + x;                                                          false
        (x & 16) * 2 => (x & 16) + (x & 16);                                      false
        (x >>u 4) << 1 => (x >>u 4) + (x >>u 4);                                  false
        x & 0 => x - x;                                                           false
        (x + x) + y => (x + y) + x;                                               true
        y is noundef |= (freeze(x) + freeze(y)) + z => (freeze(x) + z) + y;       true
        y is noundef |= (freeze(x) + freeze(y)) + (z & 0) => (freeze(x) + y) + (z - z); false
        """)
    void undefIsSafeAtEveryWidthOnlyWhereItIs(String text, boolean safe) {
        Rule rule = InfixReader.read(text);

        assertThat(prover.verify(rule.atInstance(), Effort.MODEST, false).holds())
                .isTrue();
        assertThat(prover.isUndefSafeAtEveryWidth(rule)).isEqualTo(safe);
    }
}
