; foldsmith-rule: 1
; expect: automata. A shift by a small literal is a delay.
; widths: W >= 2

define iW @src(iW %x) {
  %a = shl iW %x, 2
  %r = sub iW %a, %x
  ret iW %r
}

define iW @tgt(iW %x) {
  %a = add iW %x, %x
  %r = add iW %a, %x
  ret iW %r
}
