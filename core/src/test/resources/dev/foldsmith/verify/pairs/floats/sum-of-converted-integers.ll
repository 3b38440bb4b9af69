; expect: valid. Both round the same number once.

define double @src(i32 %a, i32 %b) {
  %x = sitofp i32 %a to double
  %y = sitofp i32 %b to double
  %r = fadd double %x, %y
  ret double %r
}

define double @tgt(i32 %a, i32 %b) {
  %x = sext i32 %a to i64
  %y = sext i32 %b to i64
  %s = add nsw i64 %x, %y
  %r = sitofp i64 %s to double
  ret double %r
}
