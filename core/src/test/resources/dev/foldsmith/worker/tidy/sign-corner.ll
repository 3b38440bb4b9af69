; The rule also holds where x and C1 differ in the sign bit.
; rule: (x & ~C1) == 0 |= C2 - (x ^ C1) => x + (C2 - C1)
define i8 @src(i8 %x) {
  %m = and i8 %x, 15
  %f = xor i8 %m, 15
  %r = sub i8 40, %f
  ret i8 %r
}

define i8 @tgt(i8 %x) {
  %m = and i8 %x, 15
  %r = add i8 %m, 25
  ret i8 %r
}
