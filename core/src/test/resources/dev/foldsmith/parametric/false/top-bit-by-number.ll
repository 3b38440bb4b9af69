; foldsmith-rule: 1
; expect: none. Only up to i64 is bit 63 the highest.
; widths: W >= 7
; fails-at: W=i65

define i1 @src(iW %x) {
  %a = lshr iW %x, 63
  %r = icmp ule iW %a, 1
  ret i1 %r
}

define i1 @tgt(iW %x) {
  ret i1 true
}
