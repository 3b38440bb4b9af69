; foldsmith-rule: 1
; expect: segments. Both sums are read in one frame.

define iW @src(iW %x, iW %y, iW %s) {
  %a = shl iW %x, %s
  %b = shl iW %y, %s
  %r = add iW %a, %b
  ret iW %r
}

define iW @tgt(iW %x, iW %y, iW %s) {
  %a = add iW %x, %y
  %r = shl iW %a, %s
  ret iW %r
}
