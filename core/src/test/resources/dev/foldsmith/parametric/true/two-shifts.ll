; foldsmith-rule: 1
; expect: segments. Integers tell that the amounts add up, and the copies of x then coincide.

define i1 @pre(iW %x, iW immarg %C1, iW immarg %C2) {
  %s = add iW %C1, %C2
  %c = icmp ult iW %s, width(iW)
  call void @llvm.assume(i1 %c)
  ret i1 true
}

define iW @src(iW %x, iW immarg %C1, iW immarg %C2) {
  %a = lshr iW %x, %C1
  %r = lshr iW %a, %C2
  ret iW %r
}

define iW @tgt(iW %x, iW immarg %C1, iW immarg %C2) {
  %s = add iW %C1, %C2
  %r = lshr iW %x, %s
  ret iW %r
}
