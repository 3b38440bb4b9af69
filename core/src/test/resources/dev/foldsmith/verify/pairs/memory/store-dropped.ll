; expect: valid. It wrote what was there.

define void @src(ptr %a) {
  %v = load i16, ptr %a
  store i16 %v, ptr %a
  ret void
}

define void @tgt(ptr %a) {
  ret void
}
