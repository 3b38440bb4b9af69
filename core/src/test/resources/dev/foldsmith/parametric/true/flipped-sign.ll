; foldsmith-rule: 1
; expect: automata. The signed limits depend on the width.

define i1 @src(iW %x, iW %y) {
  %a = xor iW %x, smin(iW)
  %b = sub iW %y, smin(iW)
  %r = icmp ult iW %a, %b
  ret i1 %r
}

define i1 @tgt(iW %x, iW %y) {
  %r = icmp slt iW %x, %y
  ret i1 %r
}
