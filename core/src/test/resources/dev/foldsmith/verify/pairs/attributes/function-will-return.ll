; expect: unsupported. The callee may not.
; reason: willreturn

declare void @work()

define void @src() {
  call void @work()
  ret void
}

define void @tgt() willreturn {
  call void @work()
  ret void
}
