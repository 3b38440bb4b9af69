package dev.foldsmith.export;

import dev.foldsmith.worker.Examples;

/**
 * A model-written fold, and C in which a compiler leaves its source. {@link RandomProgram} fills the holes in the C, which
 * is free of undefined behaviour whatever they hold.
 */
enum Idiom {
    CANCEL(
            "$r = (T)($x + $y) - $y;",
            "i32 (i32 %x, i32 %y)",
            "%a = add i32 %x, %y|%r = sub i32 %a, %y|ret i32 %r",
            "ret i32 %x"),
    SUM_OF_PARTS(
            "$r = ($x & $y) + ($x | $y);",
            "i8 (i8 %x, i8 %y)",
            "%a = and i8 %x, %y|%o = or i8 %x, %y|%r = add i8 %a, %o|ret i8 %r",
            "%r = add i8 %x, %y|ret i8 %r"),
    TWO_SHIFTS(
            "$r = $x << $s << $s;",
            "i8 (i8 %x)",
            "%a = shl i8 %x, 2|%r = shl i8 %a, 3|ret i8 %r",
            "%r = shl i8 %x, 5|ret i8 %r"),
    MASKED_BOUND(
            "$r = ($x & $c) < $c;",
            "i1 (i8 %x)",
            "%a = and i8 %x, 12|%r = icmp ult i8 %a, 20|ret i1 %r",
            "ret i1 true"),
    /** Its second form divides a value that is small only where a subnormal differs from zero. */
    SMALL_DIVIDEND(
            "$r = ($x >> $s) / $n; if (__builtin_issubnormal($f)) $r += ($f == 0 ? 200u : 1u) / 16u;",
            "i8 (i8 %x)",
            "%a = lshr i8 %x, 5|%r = udiv i8 %a, 9|ret i8 %r",
            "ret i8 0"),
    SIGNED_STEP(
            "{ int i = (short)$x; $r = i + $k > i; }",
            "i1 (i32 %x)",
            "%a = add nsw i32 %x, 3|%r = icmp sgt i32 %a, %x|ret i1 %r",
            "ret i1 true"),
    KEPT_MAXIMUM(
            "{ T m = __builtin_elementwise_max($x, $y); $r = m > $y ? m : $y; }",
            "i8 (i8 %x, i8 %y)",
            "%m = call i8 @llvm.umax.i8(i8 %x, i8 %y)|%c = icmp ugt i8 %m, %y|%r = select i1 %c, i8 %m, i8 %y|ret i8 %r",
            "%m = call i8 @llvm.umax.i8(i8 %x, i8 %y)|ret i8 %m"),
    NEGATED_BOUND(
            "$r = -$f < $e;",
            "i1 (float %x)",
            "%n = fneg float %x|%r = fcmp olt float %n, 2.5|ret i1 %r",
            "%r = fcmp ogt float %x, -2.5|ret i1 %r"),
    NEGATED_SIZE(
            "$h = __builtin_elementwise_abs(-$f) * $e + $g; $r = $f < $g;",
            "float (float %x)",
            "%n = fneg float %x|%r = call float @llvm.fabs.f32(float %n)|ret float %r",
            "%r = call float @llvm.fabs.f32(float %x)|ret float %r"),
    TWO_BOUNDS(
            "$r = ($f < $e) & ($f < $e);",
            "i32 (float %x)",
            "%a = fcmp olt float %x, 3.0|%i = zext i1 %a to i32|%b = fcmp olt float %x, 2.0|%j = zext i1 %b to i32"
                    + "|%r = and i32 %i, %j|ret i32 %r",
            "%b = fcmp olt float %x, 2.0|%j = zext i1 %b to i32|ret i32 %j"),
    FORWARDED_STORE(
            "{ unsigned *p = cells + ($x & 3), *q = cells + ($y & 3); *p = $y; $?*q = $x;?$ $?stir();?$ $r = *p; }",
            "i32 (ptr %p, i32 %x)",
            "store i32 %x, ptr %p, align 4|%r = load i32, ptr %p, align 4|ret i32 %r",
            "store i32 %x, ptr %p, align 4|ret i32 %x"),
    NARROW_LOAD(
            "{ unsigned w = cells[$x & 3]; $?cells[$y & 3] = $x;?$ $?stir();?$ $r = (unsigned char)w; }",
            "i8 (ptr %p)",
            "%l = load i32, ptr %p, align 4|%r = trunc i32 %l to i8|ret i8 %r",
            "%r = load i8, ptr %p, align 4|ret i8 %r"),
    SAME_CALLS(
            "{ unsigned a = $x, b = $x; if ($y & 1) note(a); else note(b); $r = $y; }",
            "void (i1 %c, i32 %x)",
            "br i1 %c, label %a, label %b|a:|call void @note(i32 %x)|br label %e|b:|call void @note(i32 %x)|br label %e"
                    + "|e:|ret void",
            "call void @note(i32 %x)|ret void"),
    GUARDED_LOAD(
            "$?if ($x & 1) readable = release(page);?$ $r = readable ? *page : 0u;",
            "i32 (ptr dereferenceable(4) align 4 %p, i1 %c)",
            "entry:|br i1 %c, label %a, label %b|a:|%l = load i32, ptr %p, align 4|br label %e|b:|br label %e"
                    + "|e:|%r = phi i32 [ %l, %a ], [ 0, %b ]|ret i32 %r",
            "%l = load i32, ptr %p, align 4|%r = select i1 %c, i32 %l, i32 0|ret i32 %r"),

    /** Wrong, since the other translation unit defines the table with more items than its declaration shows. */
    FLEXIBLE_MEMBER(
            "$r = ((int *)&table)[(unsigned long)($x & 3)];",
            "i32 (i64 %i)",
            "%p = getelementptr inbounds i32, ptr @table, i64 %i|%r = load i32, ptr %p, align 4|ret i32 %r",
            "%r = load i32, ptr @table, align 4|ret i32 %r");

    final String code;
    final String instance;

    Idiom(String code, String signature, String source, String target) {
        this.code = code;
        this.instance = (source.contains("@table") ? "@table = external global { i32, [0 x i32] }, align 4\n" : "")
                + Examples.pair(signature, source, target);
    }

    boolean isSound() {
        return this != FLEXIBLE_MEMBER;
    }
}
