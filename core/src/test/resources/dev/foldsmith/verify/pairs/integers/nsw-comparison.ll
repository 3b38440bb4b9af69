; expect: valid. With nsw a sum does not wrap.

define i1 @src(i13 %x) {
  %a = add nsw i13 %x, 1
  %r = icmp sgt i13 %a, %x
  ret i1 %r
}

define i1 @tgt(i13 %x) {
  ret i1 true
}
