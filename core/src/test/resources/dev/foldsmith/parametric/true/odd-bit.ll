; foldsmith-rule: 1
; expect: automata. It needs two bits.
; widths: W >= 2

define i1 @src(iW %x) {
  %a = and iW %x, 1
  %r = icmp sge iW %a, 0
  ret i1 %r
}

define i1 @tgt(iW %x) {
  ret i1 true
}
