; expect: invalid. The target's own store breaks it.

define void @src(ptr %a) {
  store i16 1, ptr %a
  ret void
}

define void @tgt(ptr %a) memory(read) {
  store i16 1, ptr %a
  ret void
}
