; expect: valid. The source loads from the same address, which therefore is not undef.

define i8 @src(ptr %p, i64 %i) {
  %g = getelementptr i8, ptr %p, i64 %i
  %v = load i8, ptr %g
  %r = xor i8 %v, 0
  ret i8 %r
}

define i8 @tgt(ptr %p, i64 %i) {
  %g = getelementptr i8, ptr %p, i64 %i
  %v = load i8, ptr %g
  ret i8 %v
}
