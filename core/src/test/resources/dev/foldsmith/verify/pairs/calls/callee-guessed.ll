; expect: invalid. The pointer may be to another function.
; no-rule: pointer to a function

declare void @f()

define void @src(ptr %p) {
  call void %p()
  ret void
}

define void @tgt(ptr %p) {
  call void @f()
  ret void
}
