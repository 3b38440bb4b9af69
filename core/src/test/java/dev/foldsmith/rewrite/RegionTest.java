package dev.foldsmith.rewrite;

import static dev.foldsmith.rewrite.Applying.to;
import static dev.foldsmith.rewrite.Rules.rule;

import dev.foldsmith.rule.Rule;
import org.junit.jupiter.api.Test;

class RegionTest {
    private static final Rule DIAMOND = rule(
            "iW (i1 %b, iW %x, iW immarg %C1)",
            "",
            "entry:|br i1 %b, label %then, label %end|then:|%a = add iW %x, %C1|br label %end|end:|%r = phi iW [ %a, %then ], [ %x, %entry ]|ret iW %r",
            "%s = select i1 %b, iW %C1, iW 0|%r = add iW %x, %s|ret iW %r");
    private static final String SIGNATURE = "i8 (i1 %c, i8 %v)";
    private static final String HOST =
            "top:|br i1 %c, label %arm, label %join|arm:|%a = add i8 %v, 3|br label %join|join:|%p = phi i8 [ %v, %top ], [ %a, %arm ]|";
    private static final String TARGET = "top:|%_ = select i1 %c, i8 3, i8 0|%_ = add i8 %v, %_|";

    @Test
    void returnsMatchReturns() {
        to(DIAMOND, SIGNATURE, HOST + "ret i8 %p").gives(TARGET + "ret i8 %_");
    }

    @Test
    void theRestOfTheExitBlockIsKept() {
        to(DIAMOND, SIGNATURE, HOST + "call void @use(i8 %p)|ret i8 0")
                .gives(TARGET + "br label %join|join:|call void @use(i8 %_)|ret i8 0");
    }

    @Test
    void aRegionInsideALoopIsReplaced() {
        to(
                        DIAMOND,
                        "i8 (i1 %c)",
                        "entry:|br label %top|"
                                + HOST.replace("top:|", "top:|%v = phi i8 [ 0, %entry ], [ %p, %join ]|")
                                + "%d = icmp eq i8 %p, 9|br i1 %d, label %out, label %top|out:|ret i8 %p")
                .fires();
    }

    @Test
    void innerBlocksMustMatchExactly() {
        to(DIAMOND, SIGNATURE, HOST.replace("arm:|", "arm:|call void @other()|") + "ret i8 %p")
                .doesNotFire();
        to(DIAMOND, SIGNATURE, HOST + "%o = phi i8 [ 1, %top ], [ 2, %arm ]|%q = add i8 %p, %o|ret i8 %q")
                .doesNotFire();
        to(DIAMOND, "i8 (i1 %c, i8 %v, i1 %d)", "entry:|br i1 %d, label %top, label %arm|" + HOST + "ret i8 %p")
                .doesNotFire();
    }

    @Test
    void switchCasesBindConstantsInAnyOrder() {
        Rule rule = rule(
                "i1 (iW %x, iW immarg %C1, iW immarg %C2)",
                "%c = icmp ne iW %C1, %C2|assume %c",
                "entry:|switch iW %x, label %no [ iW %C1, label %yes iW %C2, label %no ]|yes:|ret i1 true|no:|ret i1 false",
                "%r = icmp eq iW %x, %C1|ret i1 %r");
        to(
                        rule,
                        "i1 (i8 %v)",
                        "switch i8 %v, label %n [|i8 4, label %n|i8 7, label %y|]|y:|ret i1 true|n:|ret i1 false")
                .gives("%_ = icmp eq i8 %v, 7|ret i1 %_");
    }

    @Test
    void aTargetWithSeveralReturnsMeetsInTheExitBlock() {
        Rule rule = rule(
                "iW (i1 %b, iW %x, iW %y)",
                "",
                "entry:|br i1 %b, label %then, label %end|then:|%a = udiv iW %x, %y|br label %end|end:|%p = phi iW [ %a, %then ], [ 0, %entry ]|%r = mul iW %p, %y|ret iW %r",
                "entry:|br i1 %b, label %then, label %else|then:|%a = udiv iW %x, %y|%r = mul iW %a, %y|ret iW %r|else:|ret iW 0");
        to(
                        rule,
                        "i8 (i1 %c, i8 noundef %v, i8 noundef %w)",
                        "top:|br i1 %c, label %arm, label %join|arm:|%a = udiv i8 %v, %w|br label %join"
                                + "|join:|%p = phi i8 [ %a, %arm ], [ 0, %top ]|%m = mul i8 %p, %w|%q = add i8 %m, 1|ret i8 %q")
                .fires();
    }
}
