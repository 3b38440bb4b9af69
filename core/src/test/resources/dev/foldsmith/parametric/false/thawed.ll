; foldsmith-rule: 1
; expect: none. Without its freeze, the target may be poison.
; fails-at: W=i4

define iW @src(iW %x) {
  %r = freeze iW %x
  ret iW %r
}

define iW @tgt(iW %x) {
  ret iW %x
}
