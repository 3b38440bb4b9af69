; expect: valid. The last store is never seen.
; no-rule: alloca

declare void @use(ptr)

define void @src() {
  %s = alloca i8
  store i8 1, ptr %s
  call void @use(ptr %s)
  store i8 2, ptr %s
  ret void
}

define void @tgt() {
  %s = alloca i8
  store i8 1, ptr %s
  call void @use(ptr %s)
  ret void
}
