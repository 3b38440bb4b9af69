; expect: unknown. The slot may lie at the end of memory.
; reason: wraps

define void @src() {
  ret void
}

define void @tgt() {
  %s = alloca i8
  %p = getelementptr nuw i8, ptr %s, i64 64
  %q = getelementptr i8, ptr %p, i64 -64
  store i8 0, ptr %q
  ret void
}
