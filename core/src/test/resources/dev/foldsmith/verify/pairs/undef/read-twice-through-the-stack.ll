; expect: valid-noundef. An undef that is stored is undef each time it is loaded.

define i8 @src(i8 %x) {
  %r = shl i8 %x, 1
  ret i8 %r
}

define i8 @tgt(i8 %x) {
  %s = alloca i8
  store i8 %x, ptr %s
  %v = load i8, ptr %s
  %w = load i8, ptr %s
  %r = add i8 %v, %w
  ret i8 %r
}
