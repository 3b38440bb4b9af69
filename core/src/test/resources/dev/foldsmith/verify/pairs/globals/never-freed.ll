; expect: valid. No callee frees a global.

@cell = global i8 0
declare void @work()

define void @src() {
  call void @work()
  ret void
}

define void @tgt() {
  call void @work()
  %v = load i8, ptr @cell
  ret void
}
