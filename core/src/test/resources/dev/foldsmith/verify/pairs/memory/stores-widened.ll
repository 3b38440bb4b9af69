; expect: valid. The same bytes are written.

define void @src(ptr %a) {
  store i8 1, ptr %a
  %b = getelementptr i8, ptr %a, i64 1
  store i8 2, ptr %b
  ret void
}

define void @tgt(ptr %a) {
  store i16 513, ptr %a, align 1
  ret void
}
