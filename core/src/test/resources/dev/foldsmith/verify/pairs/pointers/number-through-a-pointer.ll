; expect: valid. Nothing is accessed.

define i64 @src(i64 %x) {
  %p = inttoptr i64 %x to ptr
  %q = getelementptr i16, ptr %p, i64 3
  %r = ptrtoint ptr %q to i64
  ret i64 %r
}

define i64 @tgt(i64 %x) {
  %r = add i64 %x, 6
  ret i64 %r
}
