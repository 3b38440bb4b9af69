package dev.foldsmith.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.ir.Pair;
import dev.foldsmith.rewrite.Coverage;
import dev.foldsmith.rewrite.Rules;
import dev.foldsmith.rule.ProofMethod;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.verify.Verdict;
import dev.foldsmith.verify.Verifier;
import dev.foldsmith.workflow.Brief;
import dev.foldsmith.workflow.Event;
import dev.foldsmith.workflow.Message;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Request;
import dev.foldsmith.workflow.Stage;
import dev.foldsmith.workflow.Ticket;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Proofs for every width, from the search to the rule's users. */
class EveryWidthTest {
    private static final Verifier NO_SOLVER = (_, _, _) -> new Verdict.Unknown("no solver", "");

    private static Rule recheck(String fields, String signature, String source, String target) {
        return new LocalRun(Examples.WORKERS)
                .recheck(Rules.unchecked(fields, signature, "", source, target), Options.DEFAULT)
                .rule();
    }

    private static Rule shiftedUpAndDown() {
        return recheck(
                "instance-widths: W1=i8,W2=i32",
                "iW2 (iW1 %x)",
                "%a = zext iW1 %x to iW2|%s = shl iW2 %a, width(iW1)|%r = lshr iW2 %s, width(iW1)|ret iW2 %r",
                "%a = zext iW1 %x to iW2|ret iW2 %a");
    }

    @Test
    void aRuleThatNoSolverProvesWideIsAppliedAtAnyWidthWithoutOne() {
        Rule rule = Rule.parse(Examples.outcome("remainder").rule().toString());
        assertThat(rule.evidence().everyWidth()).isEqualTo(ProofMethod.INTEGERS);
        assertThat(rule.describeProvedWidths()).isEqualTo("every width");
        Pair wide = PairParser.parse(Examples.pair(
                "i200 (i200 %x)",
                "%a = urem i200 %x, 21|%r = urem i200 %a, 7|ret i200 %r", "%r = urem i200 %x, 7|ret i200 %r"));
        assertThat(Coverage.rewrite(rule, wide, NO_SOLVER)).isPresent();
        assertThat(Coverage.rewrite(rule.with(rule.evidence().withEveryWidth(null)), wide, NO_SOLVER))
                .isEmpty();
    }

    @Test
    void thePredicateIsTheRealCondition() {
        Rule doubled = recheck(
                "instance-widths: W=i32", "iW (iW %x)", "%r = add iW %x, %x|ret iW %r", "%r = shl iW %x, 1|ret iW %r");
        assertThat(doubled.describeProvedWidths()).isEqualTo("every width where W >= 2");
        Rule mask = recheck(
                "instance-widths: W=i32",
                "i1 (iW %x)",
                "%a = and iW %x, 2047|%r = icmp sge iW %a, 0|ret i1 %r",
                "ret i1 true");
        assertThat(mask.describeProvedWidths()).isEqualTo("every width where W >= 12");
    }

    @Test
    void twoWidthsAreRelatedAndTheirListIsShort() {
        Rule rule = shiftedUpAndDown();
        assertThat(rule.describeProvedWidths()).isEqualTo("every width where W2 >= 2*W1");
        assertThat(rule.at(Widths.parse("W1=i100,W2=i200"))).isPresent();
        assertThat(rule.at(Widths.parse("W1=i100,W2=i101"))).isEmpty();
        assertThat(rule.evidence().describeWidths()).contains("W1=i8,W2=i16|i32|i64");
        assertThat(Rule.parse(rule.toString()).evidence()).isEqualTo(rule.evidence());
    }

    @Test
    void noUsualWidthIsGivenUpForAPredicate() {
        Rule rule = recheck(
                "instance-widths: W1=i16,W2=i32",
                "iW2 (iW2 %x)",
                "%n = call iW2 @llvm.cttz(iW2 %x, i1 true)|%t = trunc iW2 %n to iW1|%r = zext iW1 %t to iW2|ret iW2 %r",
                "%n = call iW2 @llvm.cttz(iW2 %x, i1 true)|ret iW2 %n");
        assertThat(rule.evidence().proved()).contains(Widths.parse("W1=i8,W2=i64"));
    }

    @Test
    void aRuleThatFailsOnlyBeyondTheTriedWidthsKeepsItsList() {
        Rule rule = recheck(
                "instance-widths: W=i64", "iW (iW %x)", "%a = shl iW %x, 40|%r = shl iW %a, 40|ret iW %r", "ret iW 0");
        assertThat(rule.evidence().coversEveryWidth()).isFalse();
        assertThat(rule.evidence().proved()).contains(Widths.parse("W=i64"));
    }

    @Test
    void theClaimIsSealedAndBelongsToItsPredicate() {
        Rule rule = shiftedUpAndDown();
        assertThat(rule.withWidthConditions(List.of()).evidence().coversEveryWidth())
                .isFalse();
        String listed = rule.with(rule.evidence().withEveryWidth(null)).toString();
        Rule forged = Rule.parse(listed.replace("; prover:", "; every-width: automata\n; prover:"));
        assertThat(forged.evidence().isStale()).isTrue();
        assertThat(forged.evidence().coversEveryWidth()).isFalse();
    }

    @Test
    void theInstantiatorFansOutOnlyWhereTheOneProofHasNoAnswer() {
        Rule provable = Examples.outcome("remainder").rule();
        assertThat(answerToTheOneProof(provable)).isInstanceOf(Event.WidthsTried.class);
        Rule narrow = Rules.rule(
                "instance-widths: W=i8|proved: W=i8",
                "iW (iW %x)",
                "",
                "%a = shl iW %x, 4|%r = shl iW %a, 4|ret iW %r",
                "ret iW 0");
        assertThat(Examples.WORKERS.handle((Request) answerToTheOneProof(narrow)))
                .hasAtLeastOneElementOfType(Request.ProveWidths.class);
    }

    private static Message answerToTheOneProof(Rule rule) {
        Brief brief = new Brief(Stage.WIDTHS, Options.DEFAULT, "", rule, 600_000, false);
        List<Message> asked =
                Examples.WORKERS.handle(new Request.Instantiate(new Ticket("job", 1, 0), brief, false, 0));
        assertThat(asked).singleElement().isInstanceOf(Request.ProveEveryWidth.class);
        Request request = (Request) asked.getFirst();
        assertThat(request.worker()).isEqualTo(Request.Worker.VERIFIER);
        return Examples.WORKERS.handle(request).getFirst();
    }
}
