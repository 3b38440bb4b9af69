; expect: unknown. The argument may be the global.
; reason: argmem

@a = global i8 0
declare void @fill(ptr) memory(argmem: write)

define i8 @src(ptr %p) {
  store i8 1, ptr @a
  call void @fill(ptr %p)
  %r = load i8, ptr @a
  ret i8 %r
}

define i8 @tgt(ptr %p) {
  store i8 1, ptr @a
  call void @fill(ptr %p)
  ret i8 1
}
