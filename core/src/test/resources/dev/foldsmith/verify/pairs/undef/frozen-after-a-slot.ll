; expect: valid-noundef. The source freezes the input that it stored.

define i8 @src(i8 %x) {
  %s = alloca i8
  store i8 %x, ptr %s
  %v = load i8, ptr %s
  %f = freeze i8 %v
  %z = mul i8 %x, 0
  %r = add i8 %f, %z
  ret i8 %r
}

define i8 @tgt(i8 %x) {
  ret i8 %x
}
