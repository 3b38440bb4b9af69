package dev.foldsmith.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.rewrite.Coverage;
import dev.foldsmith.rewrite.Generality;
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
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each example's rule must fire wherever the rule that the LPG paper gives for it does. */
class PaperExamplesTest {
    private static final String BYTE = "instance-widths: W=i8";
    private static final String POWERS = "%n1 = call iW @llvm.ctpop.iW(iW %C1)|%p1 = icmp eq iW %n1, 1|assume %p1"
            + "|%n2 = call iW @llvm.ctpop.iW(iW %C2)|%p2 = icmp eq iW %n2, 1|assume %p2";

    static Stream<Arguments> paperRules() {
        return Stream.of(
                Arguments.of(
                        "xor-and-xor",
                        "W=i8 W=i13 W=i64",
                        Rules.rule(
                                BYTE,
                                "iW (iW %x, iW immarg %C1, iW immarg %C2, iW immarg %C3)",
                                "",
                                "%a = xor iW %x, %C1|%b = and iW %a, %C2|%c = xor iW %b, %C3|ret iW %c",
                                "%k = and iW %C1, %C2|%l = xor iW %k, %C3|%a = and iW %x, %C2|%b = xor iW %a, %l|ret iW %b")),
                Arguments.of(
                        "clamp",
                        "W=i8 W=i13 W=i32 W=i64",
                        Rules.rule(
                                BYTE,
                                "i1 (iW %x, iW immarg %C1, iW immarg %C2, iW immarg %C3)",
                                "%p = icmp sle iW %C2, %C3|assume %p|%d = sub iW %C3, %C2|%q = icmp ne iW %d, -1|assume %q",
                                "%a = add iW %x, %C1|%b = call iW @llvm.smax.iW(iW %a, iW %C2)|%c = call iW @llvm.smin.iW(iW %b, iW %C3)|%r = icmp eq iW %c, %a|ret i1 %r",
                                "%k = sub iW %C1, %C2|%d = sub iW %C3, %C2|%e = add iW %d, 1|%a = add iW %x, %k|%r = icmp ult iW %a, %e|ret i1 %r")),
                Arguments.of(
                        "bit-position",
                        "W=i8 W=i13 W=i32",
                        Rules.rule(
                                BYTE,
                                "i1 (iW %x, iW immarg %C1, iW immarg %C2)",
                                POWERS,
                                "%a = shl iW %C1, %x|%b = and iW %C2, %a|%r = icmp ne iW %b, 0|ret i1 %r",
                                "%t1 = call iW @llvm.cttz.iW(iW %C1, i1 false)|%t2 = call iW @llvm.cttz.iW(iW %C2, i1 false)|%d = sub iW %t2, %t1|%r = icmp eq iW %x, %d|ret i1 %r")),
                Arguments.of(
                        "remainder",
                        "W=i8",
                        Rules.rule(
                                BYTE,
                                "iW (iW %x)",
                                "",
                                "%a = urem iW %x, 25|%b = urem iW %a, 5|ret iW %b",
                                "%b = urem iW %x, 5|ret iW %b")),
                // Both sides of Table 3 end in the same sext, which a rule leaves where it is.
                Arguments.of(
                        "negated-sign",
                        "W=i8",
                        Rules.rule(
                                BYTE,
                                "i1 (iW %v)",
                                "%p = icmp ule iW %v, 127|assume %p",
                                "%a = sub iW 0, %v|%r = icmp slt iW %a, 0|ret i1 %r",
                                "%r = icmp ne iW %v, 0|ret i1 %r")),
                Arguments.of(
                        "smear",
                        "W=i8 W=i13 W=i32 W=i64",
                        Rules.rule(
                                BYTE,
                                "iW (iW %v, iW immarg %C1, iW immarg %C2)",
                                "%m = add iW %C1, 1|%n = call iW @llvm.ctpop.iW(iW %m)|%p = icmp eq iW %n, 1|assume %p|%q = icmp ule iW %v, %C1|assume %q"
                                        + "|%k = call iW @llvm.ctpop.iW(iW %C1)|%lo = icmp ule iW %k, %C2|assume %lo|%w = sub iW width(iW), %k|%hi = icmp ule iW %C2, %w|assume %hi",
                                "%a = sub iW 0, %v|%b = lshr iW %a, %C2|%c = or iW %b, %a|ret iW %c",
                                "%a = icmp ne iW %v, 0|%b = sext i1 %a to iW|ret iW %b")),
                Arguments.of(
                        "float-equation",
                        "P=half",
                        Rules.unchecked(
                                "instance-widths: P=half",
                                "i1 (fP %x, fP immarg %C1)",
                                "%n = fneg fP %C1|%h = fdiv fP %n, 2.0|%d = fmul fP %h, 2.0|%p = fcmp oeq fP %d, %n|assume %p|%z = fmul fP %C1, 0.0|%q = fcmp oeq fP %z, 0.0|assume %q",
                                "%a = fmul fP 2.0, %x|%b = fadd fP %a, %C1|%r = fcmp oeq fP %b, 0.0|ret i1 %r",
                                "%n = fneg fP %C1|%h = fdiv fP %n, 2.0|%r = fcmp oeq fP %x, %h|ret i1 %r")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("paperRules")
    void theRuleIsAtLeastAsGeneralAsThePapers(String example, String widths, Rule papers) {
        Outcome outcome = Examples.outcome(example);
        assertThat(outcome.status()).as(outcome.reason()).isEqualTo(Status.GENERALIZED);
        Rule rule = outcome.rule();
        assertThat(Stream.of(widths.split(" ", -1)).map(Widths::parse))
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
