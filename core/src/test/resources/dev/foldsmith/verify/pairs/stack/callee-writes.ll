; expect: unknown. alive-tv accepts it.
; reason: stack slot
; no-rule: alloca

declare void @use(ptr)

define i8 @src() {
  %s = alloca i8
  store i8 1, ptr %s
  call void @use(ptr %s)
  %r = load i8, ptr %s
  ret i8 %r
}

define i8 @tgt() {
  %s = alloca i8
  store i8 1, ptr %s
  call void @use(ptr %s)
  ret i8 1
}
