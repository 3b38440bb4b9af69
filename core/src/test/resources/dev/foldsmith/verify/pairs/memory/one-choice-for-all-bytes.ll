; expect: invalid. Each byte matches some choice, and no choice both.
; reason: memory mismatch

define void @src(ptr %a) {
  %f = freeze i1 poison
  %v = sext i1 %f to i16
  store i16 %v, ptr %a
  ret void
}

define void @tgt(ptr %a) {
  store i16 255, ptr %a
  ret void
}
