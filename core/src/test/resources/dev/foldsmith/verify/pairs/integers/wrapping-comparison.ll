; expect: invalid. Without nsw a sum wraps, at any width.

define i1 @src(i128 %x) {
  %a = add i128 %x, 1
  %r = icmp sgt i128 %a, %x
  ret i1 %r
}

define i1 @tgt(i128 %x) {
  ret i1 true
}
