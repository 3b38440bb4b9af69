package dev.foldsmith.rewrite;

import static dev.foldsmith.rewrite.Applying.to;
import static dev.foldsmith.rewrite.Rules.rule;

import dev.foldsmith.rule.Rule;
import org.junit.jupiter.api.Test;

class FactsTest {
    private static final Rule MASK = rule(
            "iW (iW %x, iW immarg %C1)",
            "%n = xor iW %C1, -1|%m = and iW %x, %n|%c = icmp eq iW %m, 0|assume %c",
            "%r = and iW %x, %C1|ret iW %r",
            "ret iW %x");
    private static final Rule BELOW = rule(
            "iW (iW %x, iW %y)", "%c = icmp ult iW %x, %y|assume %c", "%r = urem iW %x, %y|ret iW %r", "ret iW %x");
    private static final Rule ASSUMED = rule(
            "i1 (iW %x, iW immarg %C1, iW immarg %C2)",
            "%c = icmp ule iW %C1, %C2|assume %c",
            "%k = icmp ult iW %x, %C1|assume %k|%r = icmp ugt iW %x, %C2|ret i1 %r",
            "%k = icmp ult iW %x, %C1|assume %k|ret i1 false");

    @Test
    void knownBitsComeFromDefinitionsAttributesAndMetadata() {
        to(MASK, "i8 (i8 %v)", "%p = lshr i8 %v, 4|%q = and i8 %p, 15|ret i8 %q")
                .gives("%p = lshr i8 %v, 4|ret i8 %p");
        to(MASK, "i8 (i8 %v)", "%p = lshr i8 %v, 3|%q = and i8 %p, 15|ret i8 %q")
                .doesNotFire();
        to(MASK, "i8 (i8 range(i8 0, 16) %v)", "%q = and i8 %v, 15|ret i8 %q").gives("ret i8 %v");
        to(MASK, "i8 (i8 range(i8 0, 17) %v)", "%q = and i8 %v, 15|ret i8 %q").doesNotFire();
        to(MASK, "i8 (ptr %m)", "%p = load i8, ptr %m, !range !{i8 0, i8 2}|%q = and i8 %p, 1|ret i8 %q")
                .fires();
    }

    @Test
    void aFreezeEndsWhatIsKnownOfAValueThatMayBePoison() {
        to(MASK, "i8 (i8 range(i8 0, 16) %v)", "%p = freeze i8 %v|%q = and i8 %p, 15|ret i8 %q")
                .doesNotFire();
    }

    @Test
    void aBranchInformsOnlyWhatItsEdgeDominates() {
        String body =
                "%c = icmp uge i8 %v, %w|br i1 %c, label %no, label %yes|yes:|%p = urem i8 %v, %w|br label %end|no:|%o = urem i8 %v, %w|br label %end"
                        + "|end:|%s = phi i8 [ %p, %yes ], [ %o, %no ]|%t = urem i8 %v, %w|%q = add i8 %s, %t|ret i8 %q";
        to(BELOW, "i8 (i8 %v, i8 %w)", body)
                .gives(body.replace("%p = urem i8 %v, %w|", "").replace("[ %p,", "[ %v,"));
        to(
                        BELOW,
                        "i8 (i8 %v, i8 %w)",
                        "%c = icmp ult i8 %v, %w|br i1 %c, label %both, label %both|both:|%p = urem i8 %v, %w|ret i8 %p")
                .doesNotFire();
    }

    @Test
    void aConditionSaysNothingOfTheLastRoundOfALoop() {
        to(
                        MASK,
                        "i8 (ptr %m)",
                        "entry:|br label %loop|loop:|%old = phi i8 [ 0, %entry ], [ %new, %loop ]|%new = load volatile i8, ptr %m"
                                + "|%c = icmp ult i8 %new, 16|br i1 %c, label %end, label %loop|end:|%q = and i8 %old, 15|ret i8 %q")
                .doesNotFire();
    }

    @Test
    void powersOfTwoAreKnown() {
        Rule rule = rule(
                "iW (iW %x, iW %y)",
                "%n = call iW @llvm.ctpop.iW(iW %y)|%c = icmp eq iW %n, 1|assume %c",
                "%r = urem iW %x, %y|ret iW %r",
                "%m = add iW %y, -1|%r = and iW %x, %m|ret iW %r");
        to(rule, "i8 (i8 %v, i8 %w)", "%p = shl nuw i8 1, %w|%q = urem i8 %v, %p|ret i8 %q")
                .fires();
        to(rule, "i8 (i8 %v, i8 %w)", "%p = shl i8 1, %w|%q = urem i8 %v, %p|ret i8 %q")
                .fires();
        to(rule, "i8 (i8 %v, i8 %w)", "%p = shl nuw i8 3, %w|%q = urem i8 %v, %p|ret i8 %q")
                .doesNotFire();
    }

    @Test
    void aConditionThatMayBePoisonIsNotEstablished() {
        Rule rule = rule(
                "i1 (iW %x)",
                "%s = add nuw iW %x, 1|%c = icmp ne iW %s, 0|assume %c",
                "%r = icmp eq iW %x, -1|ret i1 %r",
                "ret i1 false");
        to(rule, "i1 (i8 %v)", "%q = icmp eq i8 %v, -1|ret i1 %q").doesNotFire();
        to(rule, "i1 (i8 range(i8 0, 99) %v)", "%q = icmp eq i8 %v, -1|ret i1 %q")
                .gives("ret i1 false");
    }

    @Test
    void aFreeBoundIsTheTightestKnown() {
        Rule rule = rule(
                "i1 (iW %x, iW immarg %C1, iW immarg %C2)",
                "%b = icmp sle iW %x, %C2|assume %b|%c = icmp slt iW %C2, %C1|assume %c",
                "%r = icmp slt iW %x, %C1|ret i1 %r",
                "ret i1 true");
        to(rule, "i1 (i8 %v)", "%p = srem i8 %v, 10|%q = icmp slt i8 %p, 10|ret i1 %q")
                .gives("ret i1 true");
        to(rule, "i1 (i8 %v)", "%p = srem i8 %v, 10|%q = icmp slt i8 %p, 9|ret i1 %q")
                .doesNotFire();
    }

    @Test
    void floatClassesAreKnown() {
        Rule rule = rule(
                "instance-widths: P=half|proved: P=half P=float",
                "i1 (fP %x)",
                "%c = call i1 @llvm.is.fpclass.fP(fP %x, i32 1020)|assume %c",
                "%r = fcmp oeq fP %x, %x|ret i1 %r",
                "ret i1 true");
        to(rule, "i1 (i8 %v)", "%p = sitofp i8 %v to float|%q = fcmp oeq float %p, %p|ret i1 %q")
                .gives("ret i1 true");
        to(rule, "i1 (float nofpclass(nan) %p)", "%q = fcmp oeq float %p, %p|ret i1 %q")
                .gives("ret i1 true");
        to(rule, "i1 (float nofpclass(qnan) %p)", "%q = fcmp oeq float %p, %p|ret i1 %q")
                .doesNotFire();
    }

    @Test
    void anAssumeMatchesAnEarlierOneOrALaterOneThatIsSureToRun() {
        String test = "%c = icmp ult i8 %v, 5|assume %c";
        String root = "%q = icmp ugt i8 %v, 9";
        to(ASSUMED, "i1 (i8 %v)", test + "|call void @other()|" + root + "|ret i1 %q")
                .gives(test + "|call void @other()|ret i1 false");
        to(ASSUMED, "i1 (i8 %v)", root + "|" + test + "|ret i1 %q").gives(test + "|ret i1 false");
        to(ASSUMED, "i1 (i8 %v)", root + "|call void @other()|" + test + "|ret i1 %q")
                .doesNotFire();
        to(ASSUMED, "i1 (i8 %v)", root + "|ret i1 %q").doesNotFire();
    }

    @Test
    void anAssumeMatchesABranchEdge() {
        String arms = "|yes:|%q = icmp ugt i8 %v, 9|ret i1 %q|no:|ret i1 %b";
        String signature = "i1 (i8 %v, i1 %b)";
        to(ASSUMED, signature, "%c = icmp uge i8 %v, 5|%d = or i1 %b, %c|br i1 %d, label %no, label %yes" + arms)
                .fires();
        to(
                        ASSUMED,
                        signature,
                        "%c = icmp ult i8 %v, 5|%d = select i1 %b, i1 %c, i1 false|br i1 %d, label %yes, label %no"
                                + arms)
                .fires();
        to(ASSUMED, signature, "%c = icmp ult i8 %v, 5|%d = or i1 %b, %c|br i1 %d, label %yes, label %no" + arms)
                .doesNotFire();
        to(ASSUMED, signature, "%c = icmp ult i8 %v, 5|br i1 %c, label %no, label %yes" + arms)
                .doesNotFire();
    }

    @Test
    void theTargetCannotUseAValueThatComesLater() {
        Rule rule = rule(
                "iW (iW %x, iW %y)",
                "", "%k = icmp eq iW %x, %y|assume %k|%r = mul iW %x, 3|ret iW %r", "%r = mul iW %y, 3|ret iW %r");
        to(rule, "i8 (i8 %v, i8 %w)", "%q = mul i8 %v, 3|%p = add i8 %w, 1|%c = icmp eq i8 %v, %p|assume %c|ret i8 %q")
                .doesNotFire();
    }

    @Test
    void parameterAttributesMustBeKnownOfTheHostsValue() {
        Rule rule = rule(
                "i1 (i1 %a, i1 noundef %b)",
                "", "%r = select i1 %a, i1 %b, i1 false|ret i1 %r", "%r = and i1 %a, %b|ret i1 %r");
        to(rule, "i1 (i1 %c, i8 noundef %v)", "%d = icmp eq i8 %v, 0|%q = select i1 %c, i1 %d, i1 false|ret i1 %q")
                .fires();
        to(rule, "i1 (i1 %c, i8 noundef %v)", "%d = trunc nuw i8 %v to i1|%q = select i1 %c, i1 %d, i1 false|ret i1 %q")
                .doesNotFire();
        to(rule, "i1 (i1 %c, i1 %d)", "%q = select i1 %c, i1 %d, i1 false|ret i1 %q")
                .doesNotFire();
    }

    @Test
    void returnAttributesNeedTheHostsReturn() {
        Rule rule = rule(
                "instance-widths: fixed|proved: fixed",
                "range(i8 0, 2) i8 (i8 %x)",
                "",
                "%r = and i8 %x, 3|ret i8 %r",
                "%r = and i8 %x, 1|ret i8 %r");
        to(rule, "range(i8 0, 2) i8 (i8 %v)", "%q = and i8 %v, 3|ret i8 %q").gives("%q = and i8 %v, 1|ret i8 %q");
        to(rule, "i8 (i8 %v)", "%q = and i8 %v, 3|ret i8 %q").doesNotFire();
        to(rule, "range(i8 0, 2) i8 (i8 %v)", "%q = and i8 %v, 3|call void @use(i8 %q)|ret i8 %q")
                .doesNotFire();
    }
}
