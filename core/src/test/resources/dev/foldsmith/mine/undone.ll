; InstCombine turns the target back into the source.
define i32 @src(i32 %x) {
  %high = shl i32 %x, 3
  %r = or disjoint i32 %high, 5
  ret i32 %r
}

define i32 @tgt(i32 %x) {
  %high = shl i32 %x, 3
  %r = add i32 %high, 5
  ret i32 %r
}
