package dev.foldsmith.rewrite;

import static dev.foldsmith.rewrite.Applying.to;
import static dev.foldsmith.rewrite.Rules.rule;

import dev.foldsmith.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Test;

class MemoryTest {
    private static final String FIXED = "instance-widths: fixed|proved: fixed";
    private static final Rule NARROW = rule(
            FIXED,
            "i8 (ptr %p)",
            "",
            "%l = load i16, ptr %p, align 2|%r = trunc i16 %l to i8|ret i8 %r",
            "%r = load i8, ptr %p, align 2|ret i8 %r");
    private static final Rule FORWARD = rule(
            FIXED,
            "i8 (ptr %p, i8 %x)",
            "",
            "store i8 %x, ptr %p|%r = load i8, ptr %p|ret i8 %r",
            "store i8 %x, ptr %p|ret i8 %x");
    private static final String LOAD = "%l = load i16, ptr %m, align 2|";
    private static final String TRUNC = "%q = trunc i16 %l to i8|ret i8 %q";

    @Test
    void aLoadNeverMovesOverAWrite() {
        to(NARROW, "i8 (ptr %m)", LOAD + TRUNC).gives("%q = load i8, ptr %m, align 2|ret i8 %q");
        for (String between :
                List.of("store i8 1, ptr %n", "call void @other()", "fence seq_cst", "br label %next|next:")) {
            to(NARROW, "i8 (ptr %m, ptr %n)", LOAD + between + "|" + TRUNC).doesNotFire();
        }
    }

    @Test
    void aConstantIndexIsAlsoAnOffsetInBytesUnlessThatOverflows() {
        Rule back = rule(
                "instance-widths: W=i8|proved: W=i8 W=i64",
                "ptr (ptr %p)",
                "",
                "%a = getelementptr i8, ptr %p, iW 12|%r = getelementptr i8, ptr %a, iW -12|ret ptr %r",
                "ret ptr %p");
        String steps = "%f = getelementptr i32, ptr %m, A|%q = getelementptr i16, ptr %f, B|ret ptr %q";
        to(back, "ptr (ptr %m)", steps.replace("A", "i64 3").replace("B", "i64 -6"))
                .gives("ret ptr %m");
        to(back, "ptr (ptr %m)", steps.replace("A", "i8 67").replace("B", "i8 -6"))
                .doesNotFire();
    }

    @Test
    void aLoadMustBePlainAndAlignedEnough() {
        to(NARROW, "i8 (ptr %m)", LOAD.replace("load", "load volatile") + TRUNC).doesNotFire();
        to(NARROW, "i8 (ptr %m)", LOAD.replace("align 2", "align 1") + TRUNC).doesNotFire();
        to(NARROW, "i8 (ptr %m)", LOAD.replace("align 2", "align 8") + TRUNC).fires();
    }

    @Test
    void pointerRulesNeedTheirLayoutAndAnInvalidNull() {
        String function = Rules.function("f", "i8 (ptr %m)", LOAD + TRUNC);
        Applying.module(NARROW, "target datalayout = \"E\"\n" + function).doesNotFire();
        Applying.module(NARROW, "target datalayout = \"e-p:128:128:128:64\"\n" + function)
                .doesNotFire();
        Applying.module(NARROW, function.replace(" {", " null_pointer_is_valid {"))
                .doesNotFire();
    }

    @Test
    void anElementSizeMayBeSymbolicAndInboundsImpliesNusw() {
        Rule rule = rule(
                FIXED,
                "ptr (ptr %p, i64 immarg %C1, i64 immarg %C2)",
                "",
                "%r = getelementptr nusw bytes(i64 %C1), ptr %p, i64 %C2|ret ptr %r",
                "%o = mul i64 %C1, %C2|%r = getelementptr i8, ptr %p, i64 %o|ret ptr %r");
        to(rule, "ptr (ptr %m)", "%q = getelementptr inbounds i32, ptr %m, i64 3|ret ptr %q")
                .gives("%q = getelementptr i8, ptr %m, i64 12|ret ptr %q");
        to(rule, "ptr (ptr %m)", "%q = getelementptr i32, ptr %m, i64 3|ret ptr %q")
                .doesNotFire();
        to(rule, "ptr (ptr %m, i64 %i)", "%q = getelementptr inbounds [5 x i32], ptr %m, i64 %i, i64 3|ret ptr %q")
                .gives(
                        "%_ = getelementptr inbounds [20 x i8], ptr %m, i64 %i|%q = getelementptr i8, ptr %_, i64 12|ret ptr %q");
    }

    @Test
    void accessesMatchInOrderWithNoneBetween() {
        String signature = "i8 (ptr %m, ptr %n, i8 noundef %v)";
        to(
                        FORWARD,
                        signature,
                        "store i8 %v, ptr %m|%a = add i8 %v, 1|%l = load i8, ptr %m|%q = mul i8 %l, %a|ret i8 %q")
                .gives("%a = add i8 %v, 1|store i8 %v, ptr %m, align 1|%q = mul i8 %v, %a|ret i8 %q");
        to(FORWARD, signature, "store i8 %v, ptr %m|store i8 0, ptr %n|%l = load i8, ptr %m|ret i8 %l")
                .doesNotFire();
        to(FORWARD, signature, "%l = load i8, ptr %m|store i8 %v, ptr %m|ret i8 %l")
                .doesNotFire();
    }

    @Test
    void aStackSlotMustHaveNoOtherUser() {
        Rule rule = rule(
                FIXED,
                "i8 (i8 %x)",
                "",
                "%s = alloca i8|store i8 %x, ptr %s|%r = load i8, ptr %s|ret i8 %r",
                "ret i8 %x");
        to(rule, "i8 (i8 %v)", "%s = alloca i8|br label %b|b:|store i8 %v, ptr %s|%l = load i8, ptr %s|ret i8 %l")
                .gives("br label %b|b:|ret i8 %v");
        to(
                        rule,
                        "i8 (i8 %v)",
                        "%s = alloca i8|store i8 %v, ptr %s|%l = load i8, ptr %s|%k = load i8, ptr %s|%q = add i8 %l, %k|ret i8 %q")
                .doesNotFire();
    }

    @Test
    void aCallKeepsItsTextAndNothingThatTrapsOvertakesIt() {
        Rule rule = rule(
                FIXED,
                "i8 (i8 %x)",
                "",
                "%a = xor i8 %x, -1|%b = xor i8 %a, -1|call void @use(i8 %b)|%r = sub i8 %b, %x|ret i8 %r",
                "call void @use(i8 %x)|ret i8 0");
        String start = "%a = xor i8 %v, -1|%b = xor i8 %a, -1|call void @use(i8 signext %b) nounwind|";
        to(rule, "i8 (i8 noundef %v)", start + "%q = sub i8 %b, %v|ret i8 %q")
                .gives("call void @use(i8 signext %v) nounwind|ret i8 0");
        to(rule, "i8 (i8 noundef %v)", start + "%d = udiv i8 1, %v|%p = sub i8 %b, %v|%q = add i8 %p, %d|ret i8 %q")
                .doesNotFire();
    }
}
