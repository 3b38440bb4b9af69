; foldsmith-rule: 1
; expect: segments. The target is read late, to line up with the source.

define i1 @src(iW %x, iW %y, iW %s) {
  %a = shl nsw iW %x, %s
  %b = shl nsw iW %y, %s
  %r = icmp slt iW %a, %b
  ret i1 %r
}

define i1 @tgt(iW %x, iW %y, iW %s) {
  %r = icmp slt iW %x, %y
  ret i1 %r
}
