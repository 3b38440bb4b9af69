; foldsmith-rule: 1
; expect: segments. A rotation splits the word in two.

define iW @src(iW %x, iW %s) {
  %a = call iW @llvm.fshl(iW %x, iW %x, iW %s)
  %r = call iW @llvm.fshr(iW %a, iW %a, iW %s)
  ret iW %r
}

define iW @tgt(iW %x, iW %s) {
  ret iW %x
}
