; expect: valid-noundef. The address that the source loads from is another one.

define i1 @src(ptr %p, i64 %i) {
  %j = and i64 %i, 0
  %a = getelementptr i8, ptr %p, i64 %j
  %v = load i8, ptr %a
  ret i1 true
}

define i1 @tgt(ptr %p, i64 %i) {
  %a = getelementptr i8, ptr %p, i64 %i
  %r = icmp eq ptr %a, %a
  ret i1 %r
}
