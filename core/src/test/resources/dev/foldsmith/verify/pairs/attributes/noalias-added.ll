; expect: unsupported. The caller made no such promise.
; reason: noalias on %a

define void @src(ptr %a, ptr %b) {
  store i8 4, ptr %a
  store i8 5, ptr %b
  ret void
}

define void @tgt(ptr noalias %a, ptr %b) {
  store i8 4, ptr %a
  store i8 5, ptr %b
  ret void
}
