; InstCombine has this fold, so it is no finding.
define i32 @twice(i32 %x) {
  %a = xor i32 %x, 5
  %b = xor i32 %a, 9
  ret i32 %b
}
