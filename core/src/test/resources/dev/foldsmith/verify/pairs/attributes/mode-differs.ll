; expect: unsupported. The callers would run in another float mode.
; reason: mode differs

define i8 @src(i8 %x) {
  ret i8 %x
}

define i8 @tgt(i8 %x) "denormal-fp-math"="positive-zero" {
  ret i8 %x
}
