; foldsmith-rule: 1
; expect: automata. It needs the predicate.
; widths: W2 >= 2*W1

define iW2 @src(iW1 %x) {
  %a = zext iW1 %x to iW2
  %b = shl iW2 %a, width(iW1)
  %r = lshr iW2 %b, width(iW1)
  ret iW2 %r
}

define iW2 @tgt(iW1 %x) {
  %r = zext iW1 %x to iW2
  ret iW2 %r
}
