package dev.foldsmith.rewrite;

import static dev.foldsmith.rewrite.Applying.to;
import static dev.foldsmith.rewrite.Rules.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.verify.Verifier;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MatchingTest {
    private static final String TWO = "iW (iW %x, iW immarg %C1, iW immarg %C2)";
    private static final Rule ADD_ADD = rule(
            TWO,
            "",
            "%a = add iW %x, %C1|%r = add iW %a, %C2|ret iW %r",
            "%c = add iW %C1, %C2|%r = add iW %x, %c|ret iW %r");
    private static final Rule CANCEL =
            rule("iW (iW %x, iW %y)", "", "%a = add iW %x, %y|%r = sub iW %a, %y|ret iW %r", "ret iW %x");
    private static final Rule COMPARE = rule(
            "i1 (iW %x, iW %y)",
            "", "%a = add nsw iW %x, %y|%r = icmp slt iW %a, %x|ret i1 %r", "%r = icmp slt iW %y, 0|ret i1 %r");
    private static final Rule SHIFTS = rule(
            TWO,
            "%s = add nuw iW %C1, %C2|%c = icmp ult iW %s, width(iW)|assume %c",
            "%a = shl iW %x, %C1|%r = shl iW %a, %C2|ret iW %r",
            "%c = add iW %C1, %C2|%r = shl iW %x, %c|ret iW %r");

    @Test
    void foldsTheTargetsConstantsAndKeepsTheRootsName() {
        to(ADD_ADD, "i32 (i32 %v)", "%p = add i32 %v, 3|%q = add i32 %p, 4|ret i32 %q")
                .gives("%q = add i32 %v, 7|ret i32 %q");
    }

    @Test
    void simplifiesNothingElse() {
        to(ADD_ADD, "i8 (i8 %v)", "%p = add i8 %v, 3|%q = add i8 %p, -3|ret i8 %q")
                .gives("%q = add i8 %v, 0|ret i8 %q");
    }

    @Test
    void commutesOperandsAndBacktracks() {
        to(ADD_ADD, "i8 (i8 %v)", "%p = add i8 3, %v|%q = add i8 4, %p|ret i8 %q")
                .gives("%q = add i8 %v, 7|ret i8 %q");
        to(CANCEL, "i8 (i8 %v, i8 %w)", "%p = add i8 %v, %w|%q = sub i8 %p, %v|ret i8 %q")
                .gives("ret i8 %w");
        to(CANCEL, "i8 (i8 %v, i8 %w)", "%p = add i8 %v, %w|%q = sub i8 %v, %p|ret i8 %q")
                .doesNotFire();
    }

    @Test
    void swapsPredicatesAndNeedsTheRulesFlags() {
        String signature = "i1 (i8 %v, i8 %w)";
        to(COMPARE, signature, "%p = add nuw nsw i8 %v, %w|%q = icmp sgt i8 %v, %p|ret i1 %q")
                .gives("%q = icmp slt i8 %w, 0|ret i1 %q");
        to(COMPARE, signature, "%p = add nsw i8 %v, %w|%q = icmp slt i8 %v, %p|ret i1 %q")
                .doesNotFire();
        to(COMPARE, signature, "%p = add nuw i8 %v, %w|%q = icmp slt i8 %p, %v|ret i1 %q")
                .doesNotFire();
    }

    @Test
    void oneInputMatchesTwoIdenticalInstructions() {
        String body = "%m = mul i8 %v, %w|%n = mul FLAG i8 %w, %v|%p = add i8 %v, %m|%q = sub i8 %p, %n|ret i8 %q";
        to(CANCEL, "i8 (i8 %v, i8 %w)", body.replace("FLAG ", "")).gives("ret i8 %v");
        to(CANCEL, "i8 (i8 %v, i8 %w)", body.replace("FLAG", "nsw")).doesNotFire();
        to(
                        CANCEL,
                        "i8 (i8 %v, i8 %w)",
                        "%m = freeze i8 %w|%n = freeze i8 %w|%p = add i8 %v, %m|%q = sub i8 %p, %n|ret i8 %q")
                .doesNotFire();
    }

    @Test
    void oneNodeMatchesTwoIdenticalInstructions() {
        Rule rule = rule("iW (iW %x)", "", "%a = lshr iW %x, 1|%r = xor iW %a, %a|ret iW %r", "ret iW 0");
        to(rule, "i8 (i8 %v)", "%p = lshr i8 %v, 1|%o = lshr i8 %v, 1|%q = xor i8 %p, %o|ret i8 %q")
                .gives("ret i8 0");
    }

    @Test
    void aFreezeIsMatchedOnceAndNeverShared() {
        Rule two = rule(
                "iW (iW %x)",
                "",
                "%a = freeze iW %x|%b = freeze iW %x|%r = sub iW %a, %b|ret iW %r",
                "%r = sub iW %x, %x|%f = freeze iW %r|ret iW %f");
        to(two, "i8 (i8 %v)", "%p = freeze i8 %v|%q = sub i8 %p, %p|ret i8 %q").doesNotFire();
        Rule one = rule(
                "iW (iW %x)",
                "", "%a = freeze iW %x|%r = xor iW %a, 1|ret iW %r", "%a = xor iW %x, 1|%r = freeze iW %a|ret iW %r");
        to(one, "i8 (i8 %v)", "%p = freeze i8 %v|%q = xor i8 %p, 1|ret i8 %q").fires();
        to(one, "i8 (i8 %v)", "%p = freeze i8 %v|call void @use(i8 %p)|%q = xor i8 %p, 1|ret i8 %q")
                .doesNotFire();
    }

    @Test
    void noOtherUserMaySeeAFloatChoiceThatShowsInTheResult() {
        String fields = "instance-widths: P=half|proved: P=half";
        Rule payload = rule(
                fields,
                "fP (fP %x)",
                "",
                "%a = fmul fP %x, 1.0|%r = fneg fP %a|ret fP %r",
                "%r = fneg fP %x|ret fP %r");
        String body = "%p = fmul half %v, 1.0|store half %p, ptr %m|%q = fneg half %p|ret half %q";
        to(payload, "half (half %v, ptr %m)", body).doesNotFire();
        to(payload, "half (half %v, ptr %m)", body.replace("store half %p", "store half %v"))
                .fires();
        Rule compared = rule(
                fields,
                "i1 (fP %x)",
                "",
                "%a = fmul fP %x, 1.0|%r = fcmp olt fP %a, 0.0|ret i1 %r",
                "%r = fcmp olt fP %x, 0.0|ret i1 %r");
        String test = "%p = fmul half %v, 1.0|store half %p, ptr %m|%q = fcmp olt half %p, 0.0|ret i1 %q";
        to(compared, "i1 (half %v, ptr %m)", test).fires();
        to(compared, "i1 (half %v, ptr %m)", test.replace("fmul", "fmul afn")).doesNotFire();
    }

    @Test
    void arithmeticOnLiteralsIsAConstantUnlessItIsPoison() {
        to(ADD_ADD, "i8 (i8 %v)", "%k = shl i8 1, 4|%p = add i8 %v, %k|%q = add i8 %p, 4|ret i8 %q")
                .gives("%q = add i8 %v, 20|ret i8 %q");
        to(ADD_ADD, "i8 (i8 %v)", "%k = shl i8 1, 8|%p = add i8 %v, %k|%q = add i8 %p, 4|ret i8 %q")
                .doesNotFire();
        to(ADD_ADD, "i8 (i8 %v)", "%p = add i8 %v, undef|%q = add i8 %p, 4|ret i8 %q")
                .doesNotFire();
    }

    @Test
    void checksConstantExpressionsOfTheSourceAfterBinding() {
        Rule rule = rule(
                "iW (iW %x, iW immarg %C1)",
                "",
                "%m = shl iW -1, %C1|%a = and iW %x, %m|%r = lshr iW %a, %C1|ret iW %r",
                "%r = lshr iW %x, %C1|ret iW %r");
        to(rule, "i8 (i8 %v)", "%p = and i8 %v, -8|%q = lshr i8 %p, 3|ret i8 %q")
                .gives("%q = lshr i8 %v, 3|ret i8 %q");
        to(rule, "i8 (i8 %v)", "%p = and i8 %v, -16|%q = lshr i8 %p, 3|ret i8 %q")
                .doesNotFire();
        Rule sign = rule("iW (iW %x)", "", "%r = add iW %x, smin(iW)|ret iW %r", "%r = xor iW %x, smin(iW)|ret iW %r");
        to(sign, "i16 (i16 %v)", "%q = add i16 %v, -32768|ret i16 %q").fires();
        to(sign, "i16 (i16 %v)", "%q = add i16 %v, -128|ret i16 %q").doesNotFire();
    }

    @Test
    void aPoisonConditionDoesNotHold() {
        to(SHIFTS, "i8 (i8 %v)", "%p = shl i8 %v, 3|%q = shl i8 %p, 4|ret i8 %q")
                .gives("%q = shl i8 %v, 7|ret i8 %q");
        to(SHIFTS, "i8 (i8 %v)", "%p = shl i8 %v, 4|%q = shl i8 %p, 4|ret i8 %q")
                .doesNotFire();
        to(SHIFTS, "i8 (i8 %v)", "%p = shl i8 %v, -1|%q = shl i8 %p, 2|ret i8 %q")
                .doesNotFire();
    }

    @Test
    void provesTheOneRewriteAtAWidthWithoutEvidence() {
        Rule narrow = rule(
                "instance-widths: W=i8|proved: W=i8",
                "iW (iW %x, iW immarg %C1)",
                "%c = icmp uge iW %C1, 7|assume %c",
                "%a = lshr iW %x, %C1|%r = lshr iW %a, 1|ret iW %r",
                "ret iW 0");
        to(narrow, "i16 (i16 %v)", "%p = lshr i16 %v, 15|%q = lshr i16 %p, 1|ret i16 %q")
                .gives("ret i16 0");
        to(narrow, "i16 (i16 %v)", "%p = lshr i16 %v, 7|%q = lshr i16 %p, 1|ret i16 %q")
                .doesNotFire();
        to(ADD_ADD, "i1 (i1 %v)", "%p = add i1 %v, true|%q = add i1 %p, true|ret i1 %q")
                .gives("%q = add i1 %v, false|ret i1 %q");
    }

    @Test
    void asksTheVerifierOncePerRewriteAndOnlyAfterThePrecondition() {
        List<Claim> asked = new ArrayList<>();
        Verifier counting = (claim, effort, undef) -> {
            asked.add(claim);
            return Rules.VERIFIER.verify(claim, effort, undef);
        };
        String body =
                "%p = shl TYPE %v, 1|%q = shl TYPE %p, 2|%r = shl TYPE %q, 1|%s = shl TYPE %r, 2|%t = shl TYPE %s, 6|%u = shl TYPE %t, 63|ret TYPE %u";
        String module = Rules.function("f", "i7 (i7 %v)", body.replace("TYPE", "i7"))
                + Rules.function("g", "i8 (i8 %v)", body.replace("TYPE", "i8"));
        assertThat(new Rewriter(List.of(SHIFTS), counting).apply(module).rewrites())
                .hasSize(4);
        assertThat(asked).hasSize(1);
    }

    @Test
    void appliesScalarRulesToEachLane() {
        String signature = "<2 x i8> (<2 x i8> %v)";
        to(ADD_ADD, signature, "%p = add <2 x i8> %v, splat (i8 3)|%q = add <2 x i8> %p, <i8 4, i8 4>|ret <2 x i8> %q")
                .gives("%q = add <2 x i8> %v, splat (i8 7)|ret <2 x i8> %q");
        to(ADD_ADD, signature, "%p = add <2 x i8> %v, splat (i8 3)|%q = add <2 x i8> %p, <i8 4, i8 5>|ret <2 x i8> %q")
                .gives("%q = add <2 x i8> %v, <i8 7, i8 8>|ret <2 x i8> %q");
        to(
                        ADD_ADD,
                        signature,
                        "%p = add <2 x i8> %v, splat (i8 3)|%q = add <2 x i8> %p, <i8 4, i8 poison>|ret <2 x i8> %q")
                .doesNotFire();
    }

    @Test
    void everyLaneMustMeetThePreconditionAndTheRulesOwnConstants() {
        String signature = "<2 x i8> (<2 x i8> %v)";
        String twice = "%p = OP <2 x i8> %v, <i8 1, i8 5>|%q = OP <2 x i8> %p, <i8 A, i8 B>|ret <2 x i8> %q";
        to(SHIFTS, signature, twice.replace("OP", "shl").replace("A", "4").replace("B", "2"))
                .gives("%q = shl <2 x i8> %v, <i8 5, i8 7>|ret <2 x i8> %q");
        to(SHIFTS, signature, twice.replace("OP", "shl").replace("A", "4").replace("B", "3"))
                .doesNotFire();

        Rule cancel =
                rule("iW (iW %x, iW immarg %C1)", "", "%a = xor iW %x, %C1|%r = xor iW %a, %C1|ret iW %r", "ret iW %x");
        to(cancel, signature, twice.replace("OP", "xor").replace("A", "1").replace("B", "5"))
                .gives("ret <2 x i8> %v");
        to(cancel, signature, twice.replace("OP", "xor").replace("A", "1").replace("B", "1"))
                .doesNotFire();

        Rule one = rule("iW (iW %x)", "", "%r = mul iW %x, 1|ret iW %r", "ret iW %x");
        to(one, signature, "%q = mul <2 x i8> %v, <i8 1, i8 2>|ret <2 x i8> %q").doesNotFire();
    }

    @Test
    void bindsConstantsInsideVectors() {
        Rule rule = rule(
                "iW (i1 %b, iW immarg %C1, iW immarg %C2)",
                "",
                "%s = select i1 %b, <2 x iW> <iW %C1, iW %C2>, <2 x iW> zeroinitializer|%r = extractelement <2 x iW> %s, i64 1|ret iW %r",
                "%r = select i1 %b, iW %C2, iW 0|ret iW %r");
        to(
                        rule,
                        "i16 (i1 %c)",
                        "%p = select i1 %c, <2 x i16> <i16 5, i16 6>, <2 x i16> zeroinitializer|%q = extractelement <2 x i16> %p, i32 1|ret i16 %q")
                .gives("%q = select i1 %c, i16 6, i16 0|ret i16 %q");
    }

    @Test
    void otherUsersKeepTheirValuesAndTheFunctionNeverGrows() {
        to(ADD_ADD, "i8 (i8 %v)", "%p = add i8 %v, 3|call void @use(i8 %p)|%q = add i8 %p, 4|ret i8 %q")
                .gives("%p = add i8 %v, 3|call void @use(i8 %p)|%q = add i8 %v, 7|ret i8 %q");
        Rule deMorgan = rule(
                "iW (iW %x, iW %y)",
                "",
                "%a = xor iW %x, -1|%b = xor iW %y, -1|%r = and iW %a, %b|ret iW %r",
                "%a = or iW %x, %y|%r = xor iW %a, -1|ret iW %r");
        String body = "%a = xor i8 %v, -1|%b = xor i8 %w, -1|call void @use(i8 %a)|USE|%q = and i8 %a, %b|ret i8 %q";
        to(deMorgan, "i8 (i8 %v, i8 %w)", body.replace("USE", "call void @use(i8 %b)"))
                .doesNotFire();
        to(deMorgan, "i8 (i8 %v, i8 %w)", body.replace("USE", "%c = icmp ne i8 %b, 3|assume %c"))
                .fires();
    }

    @Test
    void reusesOnlyAnInstructionWithTheSameFlags() {
        Rule rule = rule(
                "iW (iW %x, iW %y, i1 %b)",
                "",
                "%a = add iW %x, %y|%s = select i1 %b, iW %y, iW %y|%t = add iW %x, %s|%r = select i1 %b, iW %a, iW %t|ret iW %r",
                "%a = add iW %x, %y|ret iW %a");
        String body =
                "%a = add FLAG i8 %v, %w|%s = select i1 %c, i8 %w, i8 %w|%t = add FLAG i8 %v, %s|%q = select i1 %c, i8 %a, i8 %t|ret i8 %q";
        to(rule, "i8 (i8 %v, i8 %w, i1 %c)", body.replace("FLAG ", "")).gives("%a = add i8 %v, %w|ret i8 %a");
        to(rule, "i8 (i8 %v, i8 %w, i1 %c)", body.replace("FLAG", "nsw")).gives("%q = add i8 %v, %w|ret i8 %q");
    }

    @Test
    void freezesOnlyWhatMayBeUndef() {
        Rule twice = rule("iW (iW %x)", "", "%r = mul iW %x, 2|ret iW %r", "%r = add iW %x, %x|ret iW %r");
        to(twice, "i8 (i8 %v)", "%q = mul i8 %v, 2|ret i8 %q").gives("%_ = freeze i8 %v|%q = add i8 %_, %_|ret i8 %q");
        to(twice, "i8 (i8 noundef %v)", "%q = mul i8 %v, 2|ret i8 %q").gives("%q = add i8 %v, %v|ret i8 %q");
    }

    @Test
    void theEdgeArgumentIsAFlagAndNewIntrinsicsAreDeclared() {
        Rule rule = rule(
                "iW (iW %x)",
                "",
                "%n = sub iW 0, %x|%r = call iW @llvm.cttz.iW(iW %n, i1 true)|ret iW %r",
                "%r = call iW @llvm.cttz.iW(iW %x, i1 true)|ret iW %r");
        String body = "%p = sub i8 0, %v|%q = call i8 @llvm.cttz.i8(i8 %p, i1 EDGE)|ret i8 %q";
        to(rule, "i8 (i8 %v)", body.replace("EDGE", "false")).doesNotFire();
        Applying applied = to(rule, "i8 (i8 %v)", body.replace("EDGE", "true"));
        applied.fires();
        assertThat(applied.result().module()).containsOnlyOnce("declare i8 @llvm.cttz.i8(i8, i1)");
    }

    @Test
    void aProofThatLeansOnDeadCodeIsNotTrusted() {
        Rule rule = rule("i1 (iW %x)", "", "%d = udiv iW 1, %x|%r = icmp eq iW %x, 0|ret i1 %r", "ret i1 false");
        to(rule, "i1 (i8 %v)", "%q = icmp eq i8 %v, 0|ret i1 %q").doesNotFire();
    }

    @Test
    void rulesThatUndoEachOtherStillEnd() {
        Rule forth = rule("iW (iW %x)", "", "%r = mul iW %x, 2|ret iW %r", "%r = shl iW %x, 1|ret iW %r");
        Rule back = rule("iW (iW %x)", "", "%r = shl iW %x, 1|ret iW %r", "%r = mul iW %x, 2|ret iW %r");
        Rewriter.Result result = new Rewriter(List.of(forth, back), Rules.VERIFIER)
                .apply(Rules.function("f", "i8 (i8 %v)", "%p = mul i8 %v, 2|%q = shl i8 %p, 1|ret i8 %q"));
        assertThat(result.rewrites())
                .containsExactly(new Rewriter.Rewrite(forth, "f", 2, true), new Rewriter.Rewrite(back, "f", 3, true));
    }

    @Test
    void coverageGivesTheRewrittenInstance() {
        String source = Rules.function("src", "i8 (i8 %0)", "%p = add i8 %0, 3|%q = add i8 %p, 4|ret i8 %q");
        Pair instance = PairParser.parse(source + Rules.function("tgt", "i8 (i8 %0)", "%q = add i8 %0, 7|ret i8 %q"));
        Function rewritten = Coverage.rewrite(ADD_ADD, instance, Rules.VERIFIER).orElseThrow();
        assertThat(Printer.print(instance.withTarget(rewritten))).isEqualTo(Printer.print(instance));
        assertThat(Coverage.rewrite(CANCEL, instance, Rules.VERIFIER)).isEmpty();
    }
}
