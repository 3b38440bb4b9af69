; expect: unsupported. What is not listed is not ignored.
; reason: !captures

@slot = global ptr null

define void @src(ptr %a) {
  store ptr %a, ptr @slot
  ret void
}

define void @tgt(ptr %a) {
  store ptr %a, ptr @slot, !captures !{!"address"}
  ret void
}
