; foldsmith-rule: 1
; expect: structure. A reversal moves to the leaves.

define iW @src(iW %x, iW %y) {
  %a = call iW @llvm.bitreverse(iW %x)
  %b = xor iW %a, %y
  %r = call iW @llvm.bitreverse(iW %b)
  ret iW %r
}

define iW @tgt(iW %x, iW %y) {
  %a = call iW @llvm.bitreverse(iW %y)
  %r = xor iW %x, %a
  ret iW %r
}
