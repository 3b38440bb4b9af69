; foldsmith-rule: 1
; expect: integers. A quotient and a remainder make up the dividend.

define iW @src(iW %x, iW %y) {
  %q = sdiv iW %x, %y
  %r = mul iW %q, %y
  ret iW %r
}

define iW @tgt(iW %x, iW %y) {
  %m = srem iW %x, %y
  %r = sub iW %x, %m
  ret iW %r
}
