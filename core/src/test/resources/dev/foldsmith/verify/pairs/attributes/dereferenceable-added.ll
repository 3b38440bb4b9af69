; expect: unknown. The source reads there, but the caller promised nothing.
; reason: dereferenceable

define i8 @src(ptr %a) {
  %v = load i8, ptr %a
  ret i8 %v
}

define i8 @tgt(ptr dereferenceable(1) %a) {
  %v = load i8, ptr %a
  ret i8 %v
}
