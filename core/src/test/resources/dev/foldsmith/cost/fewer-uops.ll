; expect: pays. Also under the strict policy.
; constant: 0

define i32 @src(i32 %x, i32 %y, i32 %C) {
  %o = or i32 %x, %y
  %q = udiv i32 %o, %y
  %r = mul i32 %q, %x
  ret i32 %r
}

define i32 @tgt(i32 %x, i32 %y, i32 %C) {
  %r = xor i32 %x, %y
  ret i32 %r
}
