; expect: generalized. A mask may be one run of bits.

define i1 @src(i32 %x) {
  %s = shl i32 1, %x
  %a = and i32 %s, 240
  %r = icmp ne i32 %a, 0
  ret i1 %r
}

define i1 @tgt(i32 %x) {
  %a = add i32 %x, -4
  %r = icmp ult i32 %a, 4
  ret i1 %r
}

; expect: rewritten
define i1 @another_run(i32 %x) {
  %s = shl i32 1, %x
  %a = and i32 %s, 3584
  %r = icmp ne i32 %a, 0
  ret i1 %r
}

; expect: kept
define i1 @two_runs(i32 %x) {
  %s = shl i32 1, %x
  %a = and i32 %s, 80
  %r = icmp ne i32 %a, 0
  ret i1 %r
}
