; foldsmith-rule: 1
; expect: none. A count is not bounded.
; widths: W >= 8
; fails-at: W=i129

define i1 @src(iW %x) {
  %n = call iW @llvm.ctlz(iW %x, i1 false)
  %r = icmp ule iW %n, 128
  ret i1 %r
}

define i1 @tgt(iW %x) {
  ret i1 true
}
