; expect: unknown. It holds of the other argument.
; reason: other attributes

declare void @two(ptr, ptr)

define void @src(ptr %a, ptr %b) {
  call void @two(ptr readonly %a, ptr %b)
  ret void
}

define void @tgt(ptr %a, ptr %b) {
  call void @two(ptr %a, ptr readonly %b)
  ret void
}
