; foldsmith-rule: 1
; expect: automata. Carries are states, and the flag carries over.

define iW @src(iW %x, iW %y) {
  %a = and iW %x, %y
  %b = or iW %x, %y
  %r = add nsw iW %a, %b
  ret iW %r
}

define iW @tgt(iW %x, iW %y) {
  %r = add nsw iW %x, %y
  ret iW %r
}
