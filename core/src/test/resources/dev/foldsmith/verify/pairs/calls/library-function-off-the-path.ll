; expect: invalid. The counterexample never calls it.

declare i64 @labs(i64)

define i64 @src(i1 %c) {
  br i1 %c, label %a, label %b
a:
  %r = call i64 @labs(i64 -4)
  ret i64 %r
b:
  ret i64 1
}

define i64 @tgt(i1 %c) {
  ret i64 4
}
