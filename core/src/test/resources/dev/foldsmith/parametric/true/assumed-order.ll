; foldsmith-rule: 1
; expect: automata. An assume in the source is a condition.

define iW @src(iW %x, iW %y) {
  %c = icmp sle iW %x, %y
  call void @llvm.assume(i1 %c)
  %r = call iW @llvm.smax(iW %x, iW %y)
  ret iW %r
}

define iW @tgt(iW %x, iW %y) {
  ret iW %y
}
