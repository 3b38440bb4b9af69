; An element size may be symbolic and inbounds implies nusw.

; rule: element-size
; expect: rewritten
define ptr @inbounds(ptr %m) {
  %q = getelementptr inbounds i32, ptr %m, i64 3
  ret ptr %q
}

define ptr @inbounds.after(ptr %m) {
  %q = getelementptr i8, ptr %m, i64 12
  ret ptr %q
}

; rule: element-size
; expect: kept
define ptr @no_flag(ptr %m) {
  %q = getelementptr i32, ptr %m, i64 3
  ret ptr %q
}

; rule: element-size
; expect: rewritten
define ptr @two_indices(ptr %m, i64 %i) {
  %q = getelementptr inbounds [5 x i32], ptr %m, i64 %i, i64 3
  ret ptr %q
}

define ptr @two_indices.after(ptr %m, i64 %i) {
  %fs1 = getelementptr inbounds [20 x i8], ptr %m, i64 %i
  %q = getelementptr i8, ptr %fs1, i64 12
  ret ptr %q
}
