; expect: unknown. The callee may unwind.
; reason: other attributes

declare void @work()

define void @src() {
  call void @work()
  ret void
}

define void @tgt() {
  call void @work() nounwind
  ret void
}
