; foldsmith-rule: 1
; expect: segments. A count of zeros is a position.

define iW @src(iW %x) {
  %n = call iW @llvm.cttz(iW %x, i1 true)
  %a = lshr iW %x, %n
  %r = and iW %a, 1
  ret iW %r
}

define iW @tgt(iW %x) {
  ret iW 1
}
