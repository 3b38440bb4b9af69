; expect: unsupported. A tail call may not touch the caller's slots.
; reason: tail

define i8 @src() {
  ret i8 1
}

define i8 @tgt() {
  %s = alloca i8
  tail call void @llvm.memset.p0.i64(ptr %s, i8 1, i64 1, i1 false)
  %v = load i8, ptr %s
  ret i8 %v
}
