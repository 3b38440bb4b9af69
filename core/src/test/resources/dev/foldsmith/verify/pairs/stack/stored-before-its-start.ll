; expect: invalid. The slot is dead until then.
; no-rule: lifetime

define void @src() {
  %s = alloca i8
  call void @llvm.lifetime.start.p0(ptr %s)
  store i8 1, ptr %s
  ret void
}

define void @tgt() {
  %s = alloca i8
  store i8 1, ptr %s
  call void @llvm.lifetime.start.p0(ptr %s)
  ret void
}
