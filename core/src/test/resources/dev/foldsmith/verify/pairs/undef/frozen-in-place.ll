; expect: unknown. The source leaves a defined byte where there was undef.
; reason: undef

define void @src(ptr %a) {
  %v = load i8, ptr %a
  %f = freeze i8 %v
  %z = mul i8 %v, 0
  %r = add i8 %f, %z
  store i8 %r, ptr %a
  ret void
}

define void @tgt(ptr %a) {
  ret void
}
