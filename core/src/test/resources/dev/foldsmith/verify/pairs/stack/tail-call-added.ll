; expect: unknown. The marker says that the callee leaves the stack alone.
; reason: other attributes
; no-rule: alloca

declare void @use(ptr)

define void @src() {
  %s = alloca i8
  store i8 1, ptr %s
  call void @use(ptr %s)
  ret void
}

define void @tgt() {
  %s = alloca i8
  store i8 1, ptr %s
  tail call void @use(ptr %s)
  ret void
}
