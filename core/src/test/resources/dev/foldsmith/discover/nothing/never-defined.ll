; expect: nothing. The source is never defined.
; method: synthesis

define i8 @src(i8 %x) {
  %r = shl i8 %x, 9
  ret i8 %r
}
