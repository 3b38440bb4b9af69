; foldsmith-rule: 1
; expect: automata. The source chooses as the target does.

define iW @src(iW %x) {
  %f = freeze iW %x
  %n = xor iW %f, -1
  %r = add iW %n, 1
  ret iW %r
}

define iW @tgt(iW %x) {
  %f = freeze iW %x
  %r = sub iW 0, %f
  ret iW %r
}
