; foldsmith-rule: 1
; expect: integers. One quotient is the dividend of the next.

define i1 @pre(iW %x, iW immarg %C1, iW immarg %C2) {
  %m = mul nuw iW %C1, %C2
  %c = icmp ne iW %m, 0
  call void @llvm.assume(i1 %c)
  ret i1 true
}

define iW @src(iW %x, iW immarg %C1, iW immarg %C2) {
  %a = udiv iW %x, %C1
  %r = udiv iW %a, %C2
  ret iW %r
}

define iW @tgt(iW %x, iW immarg %C1, iW immarg %C2) {
  %m = mul iW %C1, %C2
  %r = udiv iW %x, %m
  ret iW %r
}
