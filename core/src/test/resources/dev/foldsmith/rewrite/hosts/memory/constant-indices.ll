; A constant index is also an offset in bytes unless that overflows.

; rule: there-and-back
; expect: rewritten
define ptr @scaled(ptr %m) {
  %f = getelementptr i32, ptr %m, i64 3
  %q = getelementptr i16, ptr %f, i64 -6
  ret ptr %q
}

define ptr @scaled.after(ptr %m) {
  ret ptr %m
}

; rule: there-and-back
; expect: kept
define ptr @overflows(ptr %m) {
  %f = getelementptr i32, ptr %m, i8 67
  %q = getelementptr i16, ptr %f, i8 -6
  ret ptr %q
}
