; expect: generalized. The shift is poison below i3, so the rule gets a width predicate.

define i32 @src(i32 %x) {
  %a = add i32 %x, %x
  %r = add i32 %a, %a
  ret i32 %r
}

define i32 @tgt(i32 %x) {
  %r = shl i32 %x, 2
  ret i32 %r
}
