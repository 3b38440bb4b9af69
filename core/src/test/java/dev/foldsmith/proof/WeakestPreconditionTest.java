package dev.foldsmith.proof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.InfixReader;
import dev.foldsmith.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WeakestPreconditionTest {
    private static String verdict(String rule) {
        return WeakestPrecondition.check(InfixReader.read(rule))
                .map(Weakness::describe)
                .orElse("none");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
    x is i32 && isMaskOrZero(C1) |= (x & C1) == x => x <=u C1;    the weakest (proved)
    x is i8 && C1 == 7 |= (x & C1) == x => x <=u C1;              leaves out C1 = 1, which is valid
    x is i8 && x >=s 0 |= abs(x) => x;                            leaves out x = -128, which is valid
    x is i8 && x <=u SMIN |= abs(x) => x;                         the weakest (proved)
    x is i8 && C1 <u 8 |= (x >>u C1) >>u C1 => x;                 not known to be the weakest
    x is i8 && C1 <u 4 |= (x << C1) << C1 => x << (C1 + C1);      the weakest (proved)
    x is i8 && C1 >u 2 |= x & C1 => C1 & x;                       leaves out C1 = 1, which is valid
    x + 0 => x;                                                   none
    """)
    void saysWhatThePreconditionLeavesOut(String rule, String expected) {
        assertThat(verdict(rule)).isEqualTo(expected);
    }

    @Test
    void constantsThatOnlyMakeAnInstructionIdleAreNamedAsTheException() {
        assertThat(verdict("x is i8 && C1 != 0 |= (x + C1) + y => (x + y) + C1"))
                .endsWith("but for constants that make an instruction idle");
    }

    @Test
    void namesTheNarrowerWidthAtWhichAProductWasDecided() {
        assertThat(verdict("!umul.overflow(C1, C2) |= (x /u C1) /u C2 => x /u (C1 * C2)"))
                .matches("the weakest at W=i[468] .proved.");
    }

    /** With other constants the bare target is wrong only where y is poison, and a freeze mends that. */
    @Test
    void theVerdictIsAboutTheRuleWithItsFreezes() {
        Rule rule =
                InfixReader.read("x is i8 && C1 == -1 |= (x | C1) == -1 ? y : x => ((x | C1) == -1 ? y : x) | (y - y)");
        Evidence bare = new Evidence(List.of(rule.instanceWidths()), false, "builtin", Evidence.Confirmation.UNCHECKED);

        assertThat(WeakestPrecondition.check(rule.with(bare))).containsInstanceOf(Weakness.Weakest.class);
        assertThat(WeakestPrecondition.check(rule)).containsInstanceOf(Weakness.LeavesOut.class);
    }
}
