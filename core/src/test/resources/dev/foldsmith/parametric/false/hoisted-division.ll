; foldsmith-rule: 1
; expect: none. The target divides by zero where the source does not.
; fails-at: W=i4

define i1 @src(iW %x, iW %y) {
  ret i1 true
}

define i1 @tgt(iW %x, iW %y) {
  %q = udiv iW %x, %y
  %r = icmp ule iW %q, %x
  ret i1 %r
}
