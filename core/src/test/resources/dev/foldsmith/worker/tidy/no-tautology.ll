; The fact x != C2 would say as much, and explain nothing.
; rule: !isSubsetOf(C2, C1) |= (x & C1) == C2 => false
define i1 @src(i8 %x) {
  %m = and i8 %x, 28
  %r = icmp eq i8 %m, 6
  ret i1 %r
}

define i1 @tgt(i8 %x) {
  ret i1 false
}
