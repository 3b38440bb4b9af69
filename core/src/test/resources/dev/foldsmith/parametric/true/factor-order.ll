; foldsmith-rule: 1
; expect: structure. Monomials have their factors in one order.

define iW @src(iW %x, iW %y, iW %z) {
  %a = mul iW %x, %y
  %r = mul iW %a, %z
  ret iW %r
}

define iW @tgt(iW %x, iW %y, iW %z) {
  %a = mul iW %z, %y
  %r = mul iW %x, %a
  ret iW %r
}
