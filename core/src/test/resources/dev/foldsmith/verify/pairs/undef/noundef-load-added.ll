; expect: unknown. The source is undefined for poison, but not for undef.
; reason: undef

define i8 @src(ptr %a) {
  %v = load i8, ptr %a
  %d = or i8 %v, 1
  %r = udiv i8 100, %d
  ret i8 %r
}

define i8 @tgt(ptr %a) {
  %v = load i8, ptr %a, !noundef !{}
  %d = or i8 %v, 1
  %r = udiv i8 100, %d
  ret i8 %r
}
