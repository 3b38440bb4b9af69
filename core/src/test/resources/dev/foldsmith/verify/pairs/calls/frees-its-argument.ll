; expect: invalid. The object may be gone.
; reason: undefined

declare void @release(ptr)

define void @src(ptr %a) {
  %v = load i8, ptr %a
  call void @release(ptr %a)
  ret void
}

define void @tgt(ptr %a) {
  call void @release(ptr %a)
  %v = load i8, ptr %a
  ret void
}
