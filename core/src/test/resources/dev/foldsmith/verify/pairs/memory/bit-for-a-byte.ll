; expect: invalid. The other seven bits are unspecified.
; reason: memory mismatch

define void @src(ptr %a) {
  store i8 1, ptr %a
  ret void
}

define void @tgt(ptr %a) {
  store i1 true, ptr %a
  ret void
}
