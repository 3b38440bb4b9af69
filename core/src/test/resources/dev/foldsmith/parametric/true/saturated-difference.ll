; foldsmith-rule: 1
; expect: automata. Comparisons are guessed, and checked at the last bit.

define iW @src(iW %x, iW %y) {
  %m = call iW @llvm.umax(iW %x, iW %y)
  %r = sub iW %m, %y
  ret iW %r
}

define iW @tgt(iW %x, iW %y) {
  %r = call iW @llvm.usub.sat(iW %x, iW %y)
  ret iW %r
}
