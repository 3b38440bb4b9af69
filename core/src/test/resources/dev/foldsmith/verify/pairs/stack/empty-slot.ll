; expect: unsupported. Its address need not be unique.

define i1 @src(ptr dereferenceable(8) %p) {
  ret i1 false
}

define i1 @tgt(ptr dereferenceable(8) %p) {
  %a = alloca [0 x i8]
  %q = getelementptr i8, ptr %p, i64 4
  %r = icmp eq ptr %a, %q
  ret i1 %r
}
