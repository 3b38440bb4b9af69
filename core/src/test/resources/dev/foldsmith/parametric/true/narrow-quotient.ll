; foldsmith-rule: 1
; expect: integers. Operands that are equal as numbers have one quotient.

define iW2 @src(iW1 %x, iW1 %y) {
  %a = zext iW1 %x to iW2
  %b = zext iW1 %y to iW2
  %r = udiv iW2 %a, %b
  ret iW2 %r
}

define iW2 @tgt(iW1 %x, iW1 %y) {
  %q = udiv iW1 %x, %y
  %r = zext iW1 %q to iW2
  ret iW2 %r
}
