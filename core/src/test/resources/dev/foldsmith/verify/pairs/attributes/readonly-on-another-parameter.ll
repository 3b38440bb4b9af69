; expect: invalid. A promise holds of its own parameter.

define void @src(ptr readonly %a, ptr %b) {
  store i8 4, ptr %b
  ret void
}

define void @tgt(ptr readonly %a, ptr readonly %b) {
  store i8 4, ptr %b
  ret void
}
