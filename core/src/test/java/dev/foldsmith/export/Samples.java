package dev.foldsmith.export;

import static dev.foldsmith.rewrite.Rules.rule;

import dev.foldsmith.rule.Family;
import dev.foldsmith.rule.Rule;
import java.util.List;

/** Model-written rules that between them need each kind of generated C++. */
final class Samples {
    private static final String FLOATS = "instance-widths: P=half|proved: P=half P=float P=double";

    static final Rule SHIFTS = rule(
            "instance-widths: W=i8|proved: W=i2..i64|instance-constants: C1 = i8 2, C2 = i8 3",
            "iW (iW %x, iW immarg %C1, iW immarg %C2)",
            "%s = add nuw iW %C1, %C2|%c = icmp ult iW %s, width(iW)|assume %c|%d = icmp ne iW %C1, 0|assume %d",
            "%a = shl nuw iW %x, %C1|%r = shl iW %a, %C2|ret iW %r",
            "%c = add iW %C1, %C2|%r = shl iW %x, %c|ret iW %r");
    static final Rule DE_MORGAN = rule(
            "iW (iW %x, iW %y)",
            "",
            "%a = xor iW %x, -1|%b = xor iW %y, -1|%r = and iW %a, %b|ret iW %r",
            "%a = or iW %x, %y|%r = xor iW %a, -1|ret iW %r");
    static final Rule THREE_WAY = rule(
            "iW (iW %x, iW %y)",
            "",
            "%c = call iW @llvm.ucmp.iW.iW(iW %x, iW %y)|%r = sub iW 0, %c|ret iW %r",
            "%r = call iW @llvm.ucmp.iW.iW(iW %y, iW %x)|ret iW %r");
    static final Rule TWICE = rule("iW (iW %x)", "", "%r = shl iW %x, 1|ret iW %r", "%r = add iW %x, %x|ret iW %r");

    static final Rule KEPT_CALL = rule(
            "iW (iW %x, iW %y)",
            "",
            "%m = call iW @llvm.umax.iW(iW %x, iW %y)|%c = icmp ugt iW %x, %y|%r = select i1 %c, iW %m, iW %y|ret iW %r",
            "%m = call iW @llvm.umax.iW(iW %x, iW %y)|ret iW %m");
    static final Rule KEPT_NEGATION = rule(
            FLOATS,
            "fP (fP %x, i1 %c)",
            "",
            "%n = fneg fP %x|%a = call fP @llvm.copysign.fP(fP %x, fP %n)|%r = select i1 %c, fP %a, fP %n|ret fP %r",
            "%n = fneg fP %x|ret fP %n");
    static final Rule KEPT_QUOTIENT = rule(
            FLOATS,
            "fP (fP %x)",
            "",
            "%q = fdiv fP %x, 2.0|%a = fneg fP %q|%r = fneg fP %a|ret fP %r",
            "%q = fdiv fP %x, 2.0|ret fP %q");
    static final Rule LESSER_CONSTANT = rule(
            FLOATS + "|instance-constants: C1 = half 3.0, C2 = half 2.0",
            "i1 (fP %x, fP immarg %C1, fP immarg %C2)",
            "%o = fcmp ord fP %C1, %C2|assume %o",
            "%a = fcmp olt fP %x, %C1|%b = fcmp olt fP %x, %C2|%r = and i1 %a, %b|ret i1 %r",
            "%m = call fP @llvm.minnum.fP(fP %C1, fP %C2)|%r = fcmp olt fP %x, %m|ret i1 %r");
    static final Rule SMALL_DIVIDEND = rule(
            "instance-widths: W=i8|proved: W=i8..i64|instance-constants: C1 = i8 16",
            "iW (iW %x, iW immarg %C1)",
            "%c = icmp ult iW %x, %C1|assume %c",
            "%r = udiv iW %x, %C1|ret iW %r",
            "ret iW 0");

    static final Rule MERGED_BITS = rule(
            "iW (iW %x, iW %y, iW %z)",
            "",
            "%a = xor iW %x, %y|%b = and iW %z, %a|%r = xor iW %b, %x|ret iW %r",
            "%n = xor iW %z, -1|%a = and iW %x, %n|%b = and iW %y, %z|%r = or iW %a, %b|ret iW %r");
    static final Rule COMPARED_SUM = rule(
            FLOATS,
            "i1 (fP %x)",
            "",
            "%s = fadd fP %x, 0.0|%r = fcmp oeq fP %s, 0.0|ret i1 %r",
            "%r = fcmp oeq fP %x, 0.0|ret i1 %r");

    /** Its target is well-typed only from i2, and right only from i3. */
    static final Rule EVERY_WIDTH = rule(
            "instance-widths: W=i8|proved: W=i3..i64|every-width: automata|widths: W >= 3",
            "iW (iW %x)",
            "",
            "%a = and iW %x, 2|%c = icmp sgt iW %a, 0|%r = select i1 %c, iW 1, iW 0|ret iW %r",
            "%a = and iW %x, 2|%c = icmp ne iW %a, 0|%r = zext i1 %c to iW|ret iW %r");

    static final Rule NARROW_REMAINDERS = rule(
            "instance-widths: W=i8|proved: W=i1..i6|instance-constants: C1 = i8 -6, C2 = i8 5",
            "iW (iW %x, iW immarg %C1, iW immarg %C2)",
            "%m = urem iW %C1, %C2|%c = icmp eq iW %m, 0|assume %c",
            "%a = urem iW %x, %C1|%r = urem iW %a, %C2|ret iW %r",
            "%r = urem iW %x, %C2|ret iW %r");

    static final Rule NARROW_LOAD = rule(
            "instance-widths: fixed|proved: fixed",
            "i8 (ptr %p)",
            "",
            "%l = load i16, ptr %p, align 2|%r = trunc i16 %l to i8|ret i8 %r",
            "%r = load i8, ptr %p, align 2|ret i8 %r");

    static final Rule ABSORBED = rule(
            "instance-widths: W=i8|proved: W=i1..i64|every-width: automata",
            "iW (iW %x, iW %y)",
            "",
            "%a = call iW @llvm.umax.iW(iW %x, iW %y)|%r = call iW @llvm.umin.iW(iW %a, iW %x)|ret iW %r",
            "ret iW %x");

    static final Rule WIDER_QUOTIENT = rule(
            "instance-widths: W1=i4,W2=i8|proved: W1=i4,W2=i8",
            "iW2 (iW2 %x)",
            "",
            "%t = trunc nuw iW2 %x to iW1|%q = udiv iW1 %t, 3|%r = zext iW1 %q to iW2|ret iW2 %r",
            "%r = udiv iW2 %x, 3|ret iW2 %r");

    static final List<Rule> ALL = List.of(
            ABSORBED,
            THREE_WAY,
            WIDER_QUOTIENT,
            rule(
                    "instance-widths: W=i64|proved: W=i64",
                    "i1 (iW %x)",
                    "",
                    "%p = inttoptr iW %x to ptr|%r = icmp eq ptr %p, null|ret i1 %r",
                    "%r = icmp eq iW %x, 0|ret i1 %r"),
            rule(
                    "instance-widths: fixed|proved: fixed",
                    "ptr (ptr %p, i64 %x, i64 %y)",
                    "",
                    "%a = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 %x)|%m = or i64 %x, %y|%r = call ptr @llvm.ptrmask.p0.i64(ptr %a, i64 %m)|ret ptr %r",
                    "%r = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 %x)|ret ptr %r"),
            NARROW_LOAD,
            rule(
                    "instance-widths: W=i64|proved: W=i64",
                    "ptr (ptr %p, iW %x, iW %y)",
                    "",
                    "%a = getelementptr i8, ptr %p, iW %x|%r = getelementptr i8, ptr %a, iW %y|ret ptr %r",
                    "%s = add iW %x, %y|%r = getelementptr i8, ptr %p, iW %s|ret ptr %r"),
            rule(
                    "instance-widths: W=i8|proved: W=i8",
                    "iW (<2 x iW> %x)",
                    "",
                    "%s = shufflevector <2 x iW> %x, <2 x iW> poison, <2 x i32> <i32 1, i32 0>|%r = extractelement <2 x iW> %s, i64 0|ret iW %r",
                    "%r = extractelement <2 x iW> %x, i64 1|ret iW %r"),
            EVERY_WIDTH,
            NARROW_REMAINDERS,
            KEPT_CALL,
            KEPT_NEGATION,
            KEPT_QUOTIENT,
            LESSER_CONSTANT,
            SMALL_DIVIDEND,
            SHIFTS,
            DE_MORGAN,
            TWICE,
            MERGED_BITS,
            COMPARED_SUM,
            rule(
                    "iW (iW %x, iW %y)",
                    "",
                    "%r = udiv iW %x, %y|%m = mul iW %r, %y|%k = icmp eq iW %m, %x|assume %k|ret iW %r",
                    "%r = udiv exact iW %x, %y|ret iW %r"),
            rule("iW (iW %x, iW %y)", "", "%a = add iW %x, %y|%r = sub iW %a, %y|ret iW %r", "ret iW %x"),
            rule(
                    "i1 (iW %x, iW immarg %C1, iW immarg %C2)",
                    "%c = icmp ule iW %C1, %C2|assume %c",
                    "%m = mul iW %x, %x|%a = icmp ult iW %m, %C1|%b = icmp ult iW %m, %C2|%r = and i1 %a, %b|ret i1 %r",
                    "%m = mul iW %x, %x|%a = icmp ult iW %m, %C1|ret i1 %a"),
            rule(
                    "iW (iW %x, iW %y)",
                    "%n = call iW @llvm.ctpop.iW(iW %y)|%c = icmp eq iW %n, 1|assume %c",
                    "%r = urem iW %x, %y|ret iW %r",
                    "%m = add iW %y, -1|%r = and iW %x, %m|ret iW %r"),
            rule(
                    "iW (iW %x, iW immarg %C1)",
                    "%m = and iW %x, %C1|%c = icmp eq iW %m, 0|assume %c",
                    "%r = add iW %x, %C1|ret iW %r",
                    "%r = or disjoint iW %x, %C1|ret iW %r"),
            rule(
                    "i1 (iW %x, iW immarg %C1, iW immarg %C2)",
                    "%b = icmp sle iW %x, %C2|assume %b|%c = icmp slt iW %C2, %C1|assume %c",
                    "%r = icmp slt iW %x, %C1|ret i1 %r",
                    "ret i1 true"),
            rule(
                    "i1 (iW %x, iW immarg %C1, iW immarg %C2)",
                    "%c = icmp ule iW %C1, %C2|assume %c",
                    "%k = icmp ult iW %x, %C1|assume %k|%r = icmp ugt iW %x, %C2|ret i1 %r",
                    "ret i1 false"),
            rule(
                    "i1 (i1 %x, i1 noundef %y)",
                    "", "%r = select i1 %x, i1 %y, i1 false|ret i1 %r", "%r = and i1 %x, %y|ret i1 %r"),
            rule(
                    "instance-widths: W1=i8,W2=i16|proved: W1=i8,W2=i16 W1=i8,W2=i32",
                    "iW2 (iW2 %x)",
                    "",
                    "%t = trunc iW2 %x to iW1|%r = zext iW1 %t to iW2|ret iW2 %r",
                    "%m = zext iW1 -1 to iW2|%r = and iW2 %x, %m|ret iW2 %r"),
            rule(
                    "i1 (iW %x, iW immarg %C1)",
                    "%c = icmp ne iW %C1, 0|assume %c",
                    "%p = call { iW, i1 } @llvm.umul.with.overflow.iW(iW %x, iW %C1)|%r = extractvalue { iW, i1 } %p, 1|ret i1 %r",
                    "%q = udiv iW -1, %C1|%r = icmp ugt iW %x, %q|ret i1 %r"),
            rule(
                    FLOATS + "|instance-constants: C1 = half 3.0",
                    "i1 (fP %x, fP immarg %C1)",
                    "%c = call i1 @llvm.is.fpclass.fP(fP %C1, i32 504)|assume %c",
                    "%n = fneg fP %x|%r = fcmp olt fP %n, %C1|ret i1 %r",
                    "%k = fneg fP %C1|%r = fcmp ogt fP %x, %k|ret i1 %r"),
            rule(
                    FLOATS,
                    "fP (fP %x)",
                    "",
                    "%a = call fP @llvm.fabs.fP(fP %x)|%r = fmul nnan fP %a, 1.0|ret fP %r",
                    "%r = call nnan fP @llvm.fabs.fP(fP %x)|ret fP %r"));

    private Samples() {}

    static List<Family> alone(List<Rule> rules) {
        return rules.stream().map(Family::of).toList();
    }
}
