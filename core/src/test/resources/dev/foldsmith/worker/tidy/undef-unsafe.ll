; rule: ~(~x << 1) - 1 => {t1 = freeze(x); t1 + t1}
; freeze: COUNTEREXAMPLE

define i8 @src(i8 %x) {
  %a = xor i8 %x, -1
  %b = shl i8 %a, 1
  %c = xor i8 %b, -1
  %r = add i8 %c, -1
  ret i8 %r
}

define i8 @tgt(i8 %x) {
  %r = add i8 %x, %x
  ret i8 %r
}
