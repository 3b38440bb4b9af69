; expect: unknown. The two loads may differ.
; reason: undef

define i8 @src() {
  ret i8 0
}

define i8 @tgt() {
  %s = alloca i8
  %u = and i8 undef, 1
  store i8 %u, ptr %s
  %a = load i8, ptr %s
  %b = load i8, ptr %s
  %r = sub i8 %a, %b
  ret i8 %r
}
