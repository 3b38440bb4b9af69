; foldsmith-rule: 1
; expect: none. At i1, 1 is negative.
; fails-at: W=i1

define i1 @src(iW %x) {
  %a = and iW %x, 1
  %r = icmp sge iW %a, 0
  ret i1 %r
}

define i1 @tgt(iW %x) {
  ret i1 true
}
