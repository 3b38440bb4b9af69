; expect: unsupported. That call is undefined.
; reason: convention

declare void @work()

define void @src() {
  call void @work()
  ret void
}

define void @tgt() {
  call fastcc void @work()
  ret void
}
