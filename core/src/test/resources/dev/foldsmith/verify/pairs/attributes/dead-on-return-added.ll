; expect: unsupported. For Alive2 it poisons the object, written or not.
; reason: dead_on_return

define void @src(ptr %a) {
  ret void
}

define void @tgt(ptr dead_on_return %a) {
  ret void
}
