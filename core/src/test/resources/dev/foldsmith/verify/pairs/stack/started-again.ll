; expect: unknown. For LangRef the stored value is gone, and alive-tv keeps it.
; reason: uninitialized
; no-rule: lifetime

define i8 @src() {
  ret i8 1
}

define i8 @tgt() {
  %s = alloca i8
  call void @llvm.lifetime.start.p0(ptr %s)
  store i8 1, ptr %s
  call void @llvm.lifetime.end.p0(ptr %s)
  call void @llvm.lifetime.start.p0(ptr %s)
  %r = load i8, ptr %s
  ret i8 %r
}
