; foldsmith-rule: 1
; expect: structure. A fact is excused by poison, and then the source is poison too.

define i1 @pre(iW %x, iW immarg %C1) {
  %f = icmp ult iW %x, %C1
  call void @llvm.assume(i1 %f)
  ret i1 true
}

define i1 @src(iW %x, iW immarg %C1) {
  %r = icmp uge iW %x, %C1
  ret i1 %r
}

define i1 @tgt(iW %x, iW immarg %C1) {
  ret i1 false
}
