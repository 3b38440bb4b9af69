; foldsmith-rule: 1
; expect: none. Bit 1 is read before the automaton has a history.
; widths: W >= 3
; fails-at: W=i3

define iW @src(iW %x) {
  %a = lshr iW %x, 1
  %b = lshr iW %x, 2
  %c = and iW %a, %b
  %r = and iW %c, 1
  ret iW %r
}

define iW @tgt(iW %x) {
  ret iW 0
}
