; expect: generalized. An index rule need not hold below the pointer's width.

define ptr @src(ptr %p, i64 %i) {
  %s = lshr exact i64 %i, 3
  %r = getelementptr i64, ptr %p, i64 %s
  ret ptr %r
}

define ptr @tgt(ptr %p, i64 %i) {
  %r = getelementptr i8, ptr %p, i64 %i
  ret ptr %r
}

; expect: rewritten
define ptr @larger_element(ptr %p, i64 %i) {
  %s = lshr exact i64 %i, 9
  %r = getelementptr [512 x i8], ptr %p, i64 %s
  ret ptr %r
}
