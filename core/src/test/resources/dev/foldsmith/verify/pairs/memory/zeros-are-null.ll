; expect: valid. Null is all zeros.

define void @src(ptr %a) {
  store ptr null, ptr %a
  ret void
}

define void @tgt(ptr %a) {
  store i64 0, ptr %a, align 8
  ret void
}
