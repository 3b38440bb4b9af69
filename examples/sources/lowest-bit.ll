; Keeps the lowest set bit of x, the long way round.
define i32 @src(i32 %x) {
  %less = add i32 %x, -1
  %run = xor i32 %x, %less
  %half = lshr i32 %run, 1
  %next = add i32 %half, 1
  %bit = and i32 %next, %x
  ret i32 %bit
}
