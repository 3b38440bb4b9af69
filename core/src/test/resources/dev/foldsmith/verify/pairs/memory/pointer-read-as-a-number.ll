; expect: invalid. Memory may start with a pointer there.

define i1 @src(ptr %a) {
  %v = load ptr, ptr %a
  %r = icmp eq ptr %v, null
  ret i1 %r
}

define i1 @tgt(ptr %a) {
  %v = load i64, ptr %a, align 8
  %r = icmp eq i64 %v, 0
  ret i1 %r
}
