; expect: invalid. An offset adds nothing to a slot's alignment.
; reason: undefined

define void @src() {
  ret void
}

define void @tgt() {
  %s = alloca [8 x i8], align 2
  %p = getelementptr i8, ptr %s, i64 2
  store i32 0, ptr %p, align 4
  ret void
}
