; foldsmith-rule: 1
; expect: integers. A remainder keeps the bits below its divisor's lowest.

define i1 @pre(iW %x, iW immarg %C1) {
  %n = call iW @llvm.ctpop(iW %C1)
  %c = icmp eq iW %n, 1
  call void @llvm.assume(i1 %c)
  ret i1 true
}

define iW @src(iW %x, iW immarg %C1) {
  %r = urem iW %x, %C1
  ret iW %r
}

define iW @tgt(iW %x, iW immarg %C1) {
  %m = add iW %C1, -1
  %r = and iW %x, %m
  ret iW %r
}
