; expect: valid. The low byte comes first.

define i8 @src(ptr %p) {
  %w = load i16, ptr %p
  %r = trunc i16 %w to i8
  ret i8 %r
}

define i8 @tgt(ptr %p) {
  %r = load i8, ptr %p
  ret i8 %r
}
