; expect: unknown. The callee may use the slot.
; reason: stack slot
; no-rule: lifetime

declare void @use(ptr)

define void @src() {
  %s = alloca i8
  call void @use(ptr %s)
  call void @llvm.lifetime.end.p0(ptr %s)
  ret void
}

define void @tgt() {
  %s = alloca i8
  call void @llvm.lifetime.end.p0(ptr %s)
  call void @use(ptr %s)
  ret void
}
