; expect: generalized. A constant may be the width's logarithm.

define i1 @src(i32 %x) {
  %n = call i32 @llvm.cttz(i32 %x, i1 false)
  %s = lshr i32 %n, 5
  %r = trunc i32 %s to i1
  ret i1 %r
}

define i1 @tgt(i32 %x) {
  %r = icmp eq i32 %x, 0
  ret i1 %r
}

; expect: rewritten
define i1 @wider(i64 %x) {
  %n = call i64 @llvm.cttz(i64 %x, i1 false)
  %s = lshr i64 %n, 6
  %r = trunc i64 %s to i1
  ret i1 %r
}

; expect: kept
define i1 @no_power_of_two(i24 %x) {
  %n = call i24 @llvm.cttz(i24 %x, i1 false)
  %s = lshr i24 %n, 3
  %r = trunc i24 %s to i1
  ret i1 %r
}
