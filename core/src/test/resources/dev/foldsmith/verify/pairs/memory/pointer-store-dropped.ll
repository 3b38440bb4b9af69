; expect: valid. It wrote what was there.

define void @src(ptr %a) {
  %v = load ptr, ptr %a
  store ptr %v, ptr %a
  ret void
}

define void @tgt(ptr %a) {
  ret void
}
