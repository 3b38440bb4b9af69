; A load must be plain and aligned enough.

; rule: narrow-load
; expect: kept
define i8 @volatile(ptr %m) {
  %l = load volatile i16, ptr %m, align 2
  %q = trunc i16 %l to i8
  ret i8 %q
}

; rule: narrow-load
; expect: kept
define i8 @less_aligned(ptr %m) {
  %l = load i16, ptr %m, align 1
  %q = trunc i16 %l to i8
  ret i8 %q
}

; rule: narrow-load
; expect: rewritten
define i8 @more_aligned(ptr %m) {
  %l = load i16, ptr %m, align 8
  %q = trunc i16 %l to i8
  ret i8 %q
}
