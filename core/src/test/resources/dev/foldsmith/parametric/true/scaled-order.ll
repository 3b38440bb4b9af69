; foldsmith-rule: 1
; expect: integers. A positive factor keeps the order.

define i1 @pre(iW %x, iW %y, iW immarg %C1) {
  %c = icmp sgt iW %C1, 0
  call void @llvm.assume(i1 %c)
  ret i1 true
}

define i1 @src(iW %x, iW %y, iW immarg %C1) {
  %a = mul nsw iW %x, %C1
  %b = mul nsw iW %y, %C1
  %r = icmp slt iW %a, %b
  ret i1 %r
}

define i1 @tgt(iW %x, iW %y, iW immarg %C1) {
  %r = icmp slt iW %x, %y
  ret i1 %r
}
