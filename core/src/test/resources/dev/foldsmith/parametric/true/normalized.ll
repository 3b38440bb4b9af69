; foldsmith-rule: 1
; expect: segments. The highest bit reaches the sign.

define i1 @src(iW %x) {
  %n = call iW @llvm.ctlz(iW %x, i1 false)
  %a = shl iW %x, %n
  %r = icmp slt iW %a, 0
  ret i1 %r
}

define i1 @tgt(iW %x) {
  ret i1 true
}
