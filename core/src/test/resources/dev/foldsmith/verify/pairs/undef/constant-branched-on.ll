; expect: invalid. Only the target is undefined.

define void @src() {
  ret void
}

define void @tgt() {
  %c = icmp eq i8 undef, 0
  br i1 %c, label %a, label %a
a:
  ret void
}
