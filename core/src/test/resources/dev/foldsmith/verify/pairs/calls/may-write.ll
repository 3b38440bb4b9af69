; expect: invalid. A call may write memory.

declare void @use()

define i8 @src(ptr %p) {
  %a = load i8, ptr %p
  call void @use()
  %b = load i8, ptr %p
  ret i8 %b
}

define i8 @tgt(ptr %p) {
  %a = load i8, ptr %p
  call void @use()
  ret i8 %a
}
