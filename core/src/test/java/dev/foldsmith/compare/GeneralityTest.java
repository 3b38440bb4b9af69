package dev.foldsmith.compare;

import static dev.foldsmith.compare.Generality.Kind.BROADER;
import static dev.foldsmith.compare.Generality.Kind.EQUAL;
import static dev.foldsmith.compare.Generality.Kind.NOT_COVERING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.rewrite.Rules;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.WidthCondition;
import dev.foldsmith.rule.Widths;
import java.util.List;
import org.junit.jupiter.api.Test;

class GeneralityTest {
    private static final String SIGNATURE = "iW (iW %x, iW %y, iW immarg %C1, iW immarg %C2)";
    private static final String SHIFT = "%a = shl iW %x, %C1|%r = lshr iW %a, %C2|ret iW %r";

    /** Only sources and conditions are compared, so the target is beside the point. */
    private static Rule rule(String precondition, String source) {
        return Rules.unchecked(
                "instance-widths: W=i32",
                SIGNATURE,
                precondition.isEmpty() ? "" : precondition + "|assume %c",
                source,
                "ret iW %x");
    }

    private static Generality.Kind compare(Rule candidate, Rule current) {
        return Generality.compare(candidate, current, Rules.VERIFIER).kind();
    }

    private static void assertBroader(Rule general, Rule specific) {
        assertThat(compare(general, specific)).isEqualTo(BROADER);
        assertThat(compare(specific, general)).isEqualTo(NOT_COVERING);
    }

    @Test
    void aWeakerConditionIsBroader() {
        assertBroader(rule("%c = icmp ule iW %C1, %C2", SHIFT), rule("%c = icmp ult iW %C1, %C2", SHIFT));
    }

    @Test
    void aSymbolIsBroaderThanALiteralWhereItsConditionAdmitsIt() {
        Rule general = rule("%c = icmp ule iW %C1, %C2", SHIFT);
        assertBroader(general, rule("", SHIFT.replace("%C1", "3").replace("%C2", "4")));
        assertThat(compare(general, rule("", SHIFT.replace("%C1", "5").replace("%C2", "4"))))
                .isEqualTo(NOT_COVERING);
    }

    @Test
    void theSameCasesInOtherWordsAreEqual() {
        assertThat(compare(rule("%c = icmp eq iW %C1, %C2", SHIFT), rule("", SHIFT.replace("%C2", "%C1"))))
                .isEqualTo(EQUAL);
        assertThat(compare(rule("%c = icmp eq iW %C1, 3", SHIFT), rule("", SHIFT.replace("%C1", "3"))))
                .isEqualTo(EQUAL);
        assertThat(compare(rule("", "%d = mul iW %y, %y|" + SHIFT), rule("", SHIFT)))
                .isEqualTo(EQUAL);
    }

    @Test
    void constantsThatMakeTheSourcePoisonDoNotCount() {
        assertThat(compare(rule("", SHIFT), rule("%c = icmp ult iW %C1, width(iW)", SHIFT)))
                .isEqualTo(EQUAL);
    }

    @Test
    void aSmallerPatternIsBroader() {
        assertBroader(rule("", SHIFT), rule("", SHIFT.replace("shl", "shl nuw")));
        assertBroader(rule("", SHIFT.replace("%C1", "%y")), rule("", SHIFT));
        assertBroader(rule("", SHIFT), rule("", "%m = mul iW %x, %y|" + SHIFT.replace("%x", "%m")));
        assertBroader(rule("", SHIFT), rule("", "%k = icmp ne iW %x, 0|assume %k|" + SHIFT));
    }

    @Test
    void aFactIsBroaderThanTheInstructionThatGivesIt() {
        String masked = "%m = and iW %x, %C2|%r = urem iW %m, %C1|ret iW %r";
        String bare = "%r = urem iW %x, %C1|ret iW %r";
        Rule specific = rule("%c = icmp ult iW %C2, %C1", masked);
        assertBroader(rule("%c = icmp ult iW %x, %C1", bare), specific);
        assertBroader(rule("%b = icmp ule iW %x, %C2|assume %b|%c = icmp ult iW %C2, %C1", bare), specific);
        assertThat(compare(rule("%c = icmp ult iW %x, %C1", bare), rule("", masked)))
                .isEqualTo(NOT_COVERING);
    }

    @Test
    void aFlagDoesNotEstablishAFact() {
        assertThat(compare(
                        rule("%c = icmp ne iW %x, -1", "%r = add iW %x, 1|ret iW %r"),
                        rule("", "%r = add nuw iW %x, 1|ret iW %r")))
                .isEqualTo(NOT_COVERING);
    }

    @Test
    void theReasonNamesConstantsThatAreMissed() {
        Generality.Result result =
                Generality.compare(rule("%c = icmp ne iW %C1, 7", SHIFT), rule("", SHIFT), Rules.VERIFIER);
        assertThat(result.reason()).contains("C1 = 7");
    }

    @Test
    void coverageDependsOnTheWidths() {
        Rule wide = rule("", SHIFT).withWidthConditions(List.of(WidthCondition.parse("W >= 16")));
        assertThat(Generality.covers(wide, rule("", SHIFT), Widths.parse("W=i16"), Rules.VERIFIER))
                .isTrue();
        assertThat(Generality.covers(wide, rule("", SHIFT), Widths.parse("W=i8"), Rules.VERIFIER))
                .isFalse();
    }
}
