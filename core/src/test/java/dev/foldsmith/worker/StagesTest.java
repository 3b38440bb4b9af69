package dev.foldsmith.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.cost.Pricing;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.rewrite.Coverage;
import dev.foldsmith.rewrite.Rules;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.WidthCondition;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.workflow.Draft;
import dev.foldsmith.workflow.Event;
import dev.foldsmith.workflow.Job;
import dev.foldsmith.workflow.Message;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Outcome;
import dev.foldsmith.workflow.Request;
import dev.foldsmith.workflow.Stage;
import dev.foldsmith.workflow.Status;
import dev.foldsmith.workflow.Step;
import dev.foldsmith.workflow.Workflow;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What each stage adds, seen as another function that the rule then rewrites, or must leave alone. */
class StagesTest {
    private static Rule rule(String signature, String source, String target) {
        Outcome outcome = Examples.run(Examples.pair(signature, source, target));
        assertThat(outcome.status()).as(outcome.reason()).isEqualTo(Status.GENERALIZED);
        return outcome.rule();
    }

    private static boolean rewrites(Rule rule, String signature, String body) {
        Pair host = PairParser.parse(Examples.pair(signature, body, body));
        Optional<Function> result = Coverage.rewrite(rule, host, Rules.VERIFIER);
        result.ifPresent(after -> assertThat(Rules.VERIFIER
                        .verify(Claim.of(host.withTarget(after)), Effort.of(5000), false)
                        .holds())
                .isTrue());
        return result.isPresent();
    }

    @Test
    void aConstantMayFollowTheWidth() {
        Rule rule = rule(
                "i32 (i32 %x)",
                "%a = lshr i32 %x, 31|%r = sub i32 0, %a|ret i32 %r", "%r = ashr i32 %x, 31|ret i32 %r");
        assertThat(rewrites(rule, "i13 (i13 %x)", "%a = lshr i13 %x, 12|%r = sub i13 0, %a|ret i13 %r"))
                .isTrue();
        assertThat(rewrites(rule, "i64 (i64 %x)", "%a = lshr i64 %x, 31|%r = sub i64 0, %a|ret i64 %r"))
                .isFalse();
    }

    @Test
    void aConstantMayBeTheWidthsLogarithm() {
        String body = "%n = call iW @llvm.cttz(iW %x, i1 false)|%s = lshr iW %n, K|%r = trunc iW %s to i1|ret i1 %r";
        Rule rule =
                rule("i1 (i32 %x)", body.replace("iW", "i32").replace("K", "5"), "%r = icmp eq i32 %x, 0|ret i1 %r");
        assertThat(rewrites(rule, "i1 (i64 %x)", body.replace("iW", "i64").replace("K", "6")))
                .isTrue();
        assertThat(rewrites(rule, "i1 (i24 %x)", body.replace("iW", "i24").replace("K", "3")))
                .isFalse();
    }

    @Test
    void bytesThatOnlyMoveAreFittedAtTheInstancesWidths() {
        String stores = "store i16 A, ptr %p|%q = getelementptr i8, ptr %p, i64 2|store i16 B, ptr %q|ret void";
        Rule merged = rule(
                "void (ptr %p)",
                stores.replace("A", "4660").replace("B", "22136"), "store i32 1450709556, ptr %p, align 2|ret void");
        assertThat(rewrites(merged, "void (ptr %p)", stores.replace("A", "-7").replace("B", "300")))
                .isTrue();

        String test = "%s = call iW @llvm.bswap(iW %x)|%r = icmp eq iW %s, K|ret i1 %r";
        Rule swapped = rule(
                "i1 (i32 %x)", test.replace("iW", "i32").replace("K", "1536"), "%r = icmp eq i32 %x, 393216|ret i1 %r");
        assertThat(rewrites(swapped, "i1 (i64 %x)", test.replace("iW", "i64").replace("K", "99")))
                .isTrue();
    }

    @Test
    void vectorsOfDifferentConstantsGiveAScalarRule() {
        Rule rule = rule(
                "<4 x i32> (<4 x i32> %x)",
                "%a = xor <4 x i32> %x, <i32 5, i32 6, i32 7, i32 8>|%r = xor <4 x i32> %a, <i32 16, i32 32, i32 64, i32 3>|ret <4 x i32> %r",
                "%r = xor <4 x i32> %x, <i32 21, i32 38, i32 71, i32 11>|ret <4 x i32> %r");
        assertThat(rewrites(rule, "i8 (i8 %x)", "%a = xor i8 %x, 9|%r = xor i8 %a, 77|ret i8 %r"))
                .isTrue();
    }

    @Test
    void aTargetConstantIsAsPlainAsThePreconditionAllows() {
        Rule rule = rule(
                "i1 (i32 %x)",
                "%a = icmp eq i32 %x, 9|%b = icmp eq i32 %x, 10|%c = icmp eq i32 %x, 11|%o = or i1 %a, %b|%r = or i1 %o, %c|ret i1 %r",
                "%m = add i32 %x, -9|%r = icmp ult i32 %m, 3|ret i1 %r");
        assertThat(rule.constants()).isNotEmpty();
        assertThat(rule.text()).endsWith("<u 3");
    }

    @Test
    void castsGetAWidthVariableEach() {
        Rule rule = rule(
                "i1 (i8 %x)",
                "%w = zext i8 %x to i32|%a = add i32 %w, 5|%r = icmp eq i32 %a, 12|ret i1 %r",
                "%r = icmp eq i8 %x, 7|ret i1 %r");
        assertThat(rule.instanceWidths().types()).hasSize(2);
        assertThat(rewrites(
                        rule,
                        "i1 (i16 %x)",
                        "%w = zext i16 %x to i64|%a = add i64 %w, 100|%r = icmp eq i64 %a, 900|ret i1 %r"))
                .isTrue();
    }

    @Test
    void aRuleThatFailsAtSomeWidthsGetsAPredicate() {

        Rule exact = rule(
                "i32 (i32 %x)", "%a = add i32 %x, %x|%r = add i32 %a, %a|ret i32 %r", "%r = shl i32 %x, 2|ret i32 %r");
        assertThat(exact.widthConditions()).map(WidthCondition::describe).containsExactly("W >= 3");
    }

    @Test
    void needlessFlagsGo() {
        Rule dropped =
                rule("i8 (i8 %x, i8 %y)", "%a = add nsw i8 %x, %y|%r = sub nuw i8 %a, %y|ret i8 %r", "ret i8 %x");
        assertThat(rewrites(dropped, "i8 (i8 %x, i8 %y)", "%a = add i8 %x, %y|%r = sub i8 %a, %y|ret i8 %r"))
                .isTrue();
    }

    @Test
    void aStageWithNothingToWorkOnOpensNoRound() {
        Outcome outcome = Examples.run(
                Examples.pair("i8 (i8 %x, i8 %y)", "%a = add i8 %x, %y|%r = sub i8 %a, %y|ret i8 %r", "ret i8 %x"));
        assertThat(outcome.trail())
                .map(Step::stage)
                .contains(Stage.STRUCTURE, Stage.WIDTHS)
                .doesNotContain(Stage.REMOVE_CONDITION, Stage.WEAKEN_CONDITION, Stage.FLAGS);
    }

    @Test
    void aTargetFlagThatHoldsStays() {
        Rule rule = rule(
                "i8 (i8 %x)",
                "%a = shl i8 %x, 3|%b = add i8 %a, 8|%r = udiv i8 %b, 4|ret i8 %r",
                "%a = shl i8 %x, 3|%b = add i8 %a, 8|%r = lshr exact i8 %b, 2|ret i8 %r");
        assertThat(rule.target().instructions()).anyMatch(instruction -> instruction.has(Flag.EXACT));
    }

    @Test
    void anAssumeBecomesARelationalFact() {
        Rule rule = rule(
                "i32 (i32 %x, i32 %y)",
                "%c = icmp ult i32 %x, %y|assume %c|%r = urem i32 %x, %y|ret i32 %r", "ret i32 %x");
        assertThat(rewrites(
                        rule, "i8 (i8 %x, i8 %y)", "%a = and i8 %x, 7|%b = or i8 %y, 8|%r = urem i8 %a, %b|ret i8 %r"))
                .isTrue();
        assertThat(rewrites(rule, "i8 (i8 %x, i8 %y)", "%r = urem i8 %x, %y|ret i8 %r"))
                .isFalse();
    }

    @Test
    void aPowerOfTwoIsAFactToo() {
        String use = "|%m = add iW %p, -1|%r = and iW %p, %m|ret iW %r";
        Rule rule = rule("i32 (i32 %n)", ("%p = shl i32 1, %n" + use).replace("iW", "i32"), "ret i32 0");
        assertThat(rewrites(rule, "i8 (i8 %n)", ("%p = lshr exact i8 64, %n" + use).replace("iW", "i8")))
                .isTrue();
        assertThat(rewrites(rule, "i8 (i8 %n)", ("%p = shl nuw i8 3, %n" + use).replace("iW", "i8")))
                .isFalse();
    }

    @Test
    void aDominatingConditionBecomesAPrecondition() {
        String blocks =
                "%c = icmp ugt i32 %x, 100|br i1 %c, label %big, label %small|small:|call void @log()|ret i1 false|big:|";
        Rule rule = rule("i1 (i32 %x)", blocks + "%r = icmp ugt i32 %x, 50|ret i1 %r", blocks + "ret i1 true");
        assertThat(rule.source().blocks()).hasSize(1);
        assertThat(rewrites(rule, "i1 (i8 %x)", "%c = icmp ugt i8 %x, 9|assume %c|%r = icmp ugt i8 %x, 4|ret i1 %r"))
                .isTrue();
    }

    @Test
    void aLoadThatIsMereContextIsPruned() {
        Rule rule = rule(
                "i1 (ptr %p)",
                "%v = load double, ptr %p|%n = fneg double %v|%r = fcmp olt double %n, 3.0|ret i1 %r",
                "%v = load double, ptr %p|%r = fcmp ogt double %v, -3.0|ret i1 %r");
        assertThat(rewrites(rule, "i1 (half %v)", "%n = fneg half %v|%r = fcmp olt half %n, 0.25|ret i1 %r"))
                .isTrue();
    }

    @Test
    void anIndexRuleNeedNotHoldBelowThePointersWidth() {
        String scaled = "%s = lshr exact i64 %i, K|%r = getelementptr T, ptr %p, i64 %s|ret ptr %r";
        Rule rule = rule(
                "ptr (ptr %p, i64 %i)",
                scaled.replace("K", "3").replace("T", "i64"), "%r = getelementptr i8, ptr %p, i64 %i|ret ptr %r");
        assertThat(rewrites(
                        rule, "ptr (ptr %p, i64 %i)", scaled.replace("K", "9").replace("T", "[512 x i8]")))
                .isTrue();
    }

    @Test
    void aLoadsRangeBecomesAFact() {
        String source = "%v = load i8, ptr %p, !range !{i8 0, i8 4}|%r = icmp ult i8 %v, 6|ret i1 %r";
        assertThat(Drafts.instance(Examples.pair("i1 (ptr %p)", source, "ret i1 true"))
                        .text())
                .contains("is range(");
        Rule rule = rule("i1 (ptr %p)", source, "ret i1 true");
        assertThat(rewrites(rule, "i1 (i16 %x)", "%v = and i16 %x, 255|%r = icmp ult i16 %v, 300|ret i1 %r"))
                .isTrue();
    }

    @Test
    void constantsFollowTheWidthsOfACast() {
        String fits = "%t = trunc i32 %x to iN|%s = sext iN %t to i32|%r = icmp eq i32 %s, %x|ret i1 %r";
        Rule range = rule(
                "i1 (i32 %x)", fits.replace("iN", "i8"), "%a = add i32 %x, 128|%r = icmp ult i32 %a, 256|ret i1 %r");
        assertThat(rewrites(range, "i1 (i32 %x)", fits.replace("iN", "i16"))).isTrue();

        String count =
                "%w = zext iN %x to i32|%n = call i32 @llvm.ctlz(i32 %w, i1 false)|%r = add i32 %n, K|ret i32 %r";
        Rule zeros = rule(
                "i32 (i16 %x)",
                count.replace("iN", "i16").replace("K", "-16"),
                "%n = call i16 @llvm.ctlz(i16 %x, i1 false)|%r = zext i16 %n to i32|ret i32 %r");
        assertThat(rewrites(zeros, "i32 (i8 %x)", count.replace("iN", "i8").replace("K", "-24")))
                .isTrue();
    }

    @Test
    void aMaskMayBeOneRunOfBits() {
        String test = "%s = shl i32 1, %x|%a = and i32 %s, K|%r = icmp ne i32 %a, 0|ret i1 %r";
        Rule rule =
                rule("i1 (i32 %x)", test.replace("K", "240"), "%a = add i32 %x, -4|%r = icmp ult i32 %a, 4|ret i1 %r");
        assertThat(rewrites(rule, "i1 (i32 %x)", test.replace("K", "3584"))).isTrue();
        assertThat(rewrites(rule, "i1 (i32 %x)", test.replace("K", "80"))).isFalse();
    }

    @Test
    void aSpentBudgetStillGivesTheRuleSoFar() {
        Options tight = new Options(1, Options.Prover.BUILTIN, Options.Proposing.SEARCH, CostOptions.DEFAULT, false);
        Workflow.Transition start = Workflow.start("job", Examples.instance("clamp"), tight);
        Rule instance = Drafts.instance(Examples.instance("clamp"));
        Rule proved = instance.with(
                new Evidence(List.of(instance.instanceWidths()), true, "builtin", Evidence.Confirmation.UNCHECKED));
        Pricing pricing = new Pricing(new Pricing.Cost(9, 5), new Pricing.Cost(6, 3), "", true, "");
        Job job = Workflow.step(
                        start.job(),
                        new Event.Accepted(
                                start.job().opening().ticket(), 5, new Draft("", "", ""), proved, false, pricing))
                .job();
        assertThat(job.stage()).isEqualTo(Stage.WIDTHS);
        for (Deque<Message> queue = new ArrayDeque<>(List.of(job.opening())); job.outcome() == null; ) {
            Message message = queue.removeFirst();
            Workflow.Transition next = message instanceof Event event
                    ? Workflow.step(job, event)
                    : new Workflow.Transition(job, List.of());
            queue.addAll(message instanceof Request request ? Examples.WORKERS.handle(request) : next.requests());
            job = next.job();
        }
        assertThat(job.outcome().status()).isEqualTo(Status.UNCHANGED);
        assertThat(job.outcome().exhausted()).isTrue();
    }
}
