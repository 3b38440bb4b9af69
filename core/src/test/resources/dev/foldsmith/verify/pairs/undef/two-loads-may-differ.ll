; expect: unknown. Each load of an uninitialized byte has its own value.
; reason: undef

define i8 @src(ptr %a) {
  %v = load i8, ptr %a
  %r = shl i8 %v, 1
  ret i8 %r
}

define i8 @tgt(ptr %a) {
  %v = load i8, ptr %a
  %w = load i8, ptr %a
  %r = add i8 %v, %w
  ret i8 %r
}
