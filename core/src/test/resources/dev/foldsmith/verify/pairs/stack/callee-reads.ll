; expect: unknown. alive-tv accepts it.
; reason: stack slot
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
  store i8 2, ptr %s
  call void @use(ptr %s)
  ret void
}
