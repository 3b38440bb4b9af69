; InstCombine has this fold.
define i32 @src(i32 %x) {
  %a = xor i32 %x, 5
  %b = xor i32 %a, 9
  ret i32 %b
}

define i32 @tgt(i32 %x) {
  %b = xor i32 %x, 12
  ret i32 %b
}
