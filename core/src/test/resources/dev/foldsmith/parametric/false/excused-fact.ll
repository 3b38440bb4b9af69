; foldsmith-rule: 1
; expect: none. The fact holds of a poison x, which the source does not read.
; fails-at: W=i4

define i1 @pre(iW %x, iW %y) {
  %f = icmp eq iW %x, %y
  call void @llvm.assume(i1 %f)
  ret i1 true
}

define iW @src(iW %x, iW %y) {
  ret iW %y
}

define iW @tgt(iW %x, iW %y) {
  ret iW %x
}
