; expect: valid. They may be equal.

define i8 @src(ptr %a) {
  %v = load i8, ptr %a
  %w = load i8, ptr %a
  %r = xor i8 %v, %w
  ret i8 %r
}

define i8 @tgt(ptr %a) {
  ret i8 0
}
