; foldsmith-rule: 1
; expect: automata. The literals wrap alike below i4.

define iW @src(iW %x) {
  %a = or iW %x, 12
  %r = and iW %a, 10
  ret iW %r
}

define iW @tgt(iW %x) {
  %a = and iW %x, 2
  %r = xor iW %a, 8
  ret iW %r
}
