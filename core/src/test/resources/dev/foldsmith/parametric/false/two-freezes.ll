; foldsmith-rule: 1
; expect: none. Two freezes choose apart.
; fails-at: W=i4

define iW @src(iW %x) {
  ret iW 0
}

define iW @tgt(iW %x) {
  %a = freeze iW %x
  %b = freeze iW %x
  %r = xor iW %a, %b
  ret iW %r
}
