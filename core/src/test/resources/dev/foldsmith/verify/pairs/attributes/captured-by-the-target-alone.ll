; expect: unsupported. A pointer may replace poison, but not this one.
; reason: captures

@slot = global ptr null

define void @src(ptr captures(none) %a) {
  store ptr poison, ptr @slot
  ret void
}

define void @tgt(ptr captures(none) %a) {
  store ptr %a, ptr @slot
  ret void
}
