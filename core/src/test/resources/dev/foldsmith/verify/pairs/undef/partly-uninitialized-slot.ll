; expect: unknown. The upper byte may be anything.
; reason: uninitialized

define i16 @src(i8 %x) {
  %s = alloca i16
  store i8 %x, ptr %s
  %v = load i16, ptr %s
  ret i16 %v
}

define i16 @tgt(i8 %x) {
  %w = zext i8 %x to i16
  %r = or i16 %w, 256
  ret i16 %r
}
