; expect: generalized. A target flag that holds stays.

define i8 @src(i8 %x) {
  %a = shl i8 %x, 3
  %b = add i8 %a, 8
  %r = udiv i8 %b, 4
  ret i8 %r
}

define i8 @tgt(i8 %x) {
  %a = shl i8 %x, 3
  %b = add i8 %a, 8
  %r = lshr exact i8 %b, 2
  ret i8 %r
}
