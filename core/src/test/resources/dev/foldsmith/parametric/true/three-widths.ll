; foldsmith-rule: 1
; expect: automata. Two extensions are one.

define iW3 @src(iW1 %x) {
  %a = zext iW1 %x to iW2
  %r = sext iW2 %a to iW3
  ret iW3 %r
}

define iW3 @tgt(iW1 %x) {
  %r = zext iW1 %x to iW3
  ret iW3 %r
}
