; expect: unknown. Not every system has it.
; reason: opaque

declare i32 @ffsll(i64)

define i32 @src() {
  %r = call i32 @ffsll(i64 12)
  ret i32 %r
}

define i32 @tgt() {
  ret i32 3
}
