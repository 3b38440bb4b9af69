; expect: invalid. An index is sign-extended.

define ptr @src(ptr %p, i8 %i) {
  %r = getelementptr i8, ptr %p, i8 %i
  ret ptr %r
}

define ptr @tgt(ptr %p, i8 %i) {
  %w = zext i8 %i to i64
  %r = getelementptr i8, ptr %p, i64 %w
  ret ptr %r
}
