; expect: valid-noundef. The target's load needs a freeze too.

define i8 @src(ptr %a) {
  %v = load i8, ptr %a
  %f = freeze i8 %v
  %z = mul i8 %v, 0
  %r = add i8 %f, %z
  ret i8 %r
}

define i8 @tgt(ptr %a) {
  %v = load i8, ptr %a
  ret i8 %v
}
