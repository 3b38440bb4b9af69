; expect: valid. The expression is computed before the branch.

@g = global i16 0

define ptr @src(i1 %c) {
entry:
  br i1 %c, label %a, label %b
a:
  br label %b
b:
  %r = phi ptr [ getelementptr (i8, ptr @g, i64 1), %a ], [ @g, %entry ]
  %s = phi i8 [ 0, %a ], [ 1, %entry ]
  ret ptr %r
}

define ptr @tgt(i1 %c) {
  %k = zext i1 %c to i64
  %r = getelementptr i8, ptr @g, i64 %k
  ret ptr %r
}
