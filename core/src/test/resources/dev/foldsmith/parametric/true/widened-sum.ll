; foldsmith-rule: 1
; expect: automata. The casts alone say that W2 is greater than W1.

define iW2 @src(iW1 %x, iW1 %y) {
  %s = add nsw iW1 %x, %y
  %r = sext iW1 %s to iW2
  ret iW2 %r
}

define iW2 @tgt(iW1 %x, iW1 %y) {
  %a = sext iW1 %x to iW2
  %b = sext iW1 %y to iW2
  %r = add nsw iW2 %a, %b
  ret iW2 %r
}
