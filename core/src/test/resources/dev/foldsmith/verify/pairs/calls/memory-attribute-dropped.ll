; expect: unknown. To Alive2 that is another function.
; reason: other attributes

declare void @work()

define void @src() {
  call void @work() memory(read)
  ret void
}

define void @tgt() {
  call void @work()
  ret void
}
