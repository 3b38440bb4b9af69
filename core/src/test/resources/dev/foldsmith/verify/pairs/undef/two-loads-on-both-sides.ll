; expect: valid. The source's may differ as well.

define i8 @src(ptr %a, ptr %b) {
  %v = load i8, ptr %a
  %w = load i8, ptr %b
  %n = sub i8 0, %w
  %r = add i8 %v, %n
  ret i8 %r
}

define i8 @tgt(ptr %a, ptr %b) {
  %w = load i8, ptr %b
  %v = load i8, ptr %a
  %r = sub i8 %v, %w
  ret i8 %r
}
