; expect: invalid. A store between loads keeps them apart.

define i8 @src(ptr %p, ptr %q) {
  %a = load i8, ptr %p
  store i8 1, ptr %q
  %b = load i8, ptr %p
  %r = sub i8 %a, %b
  ret i8 %r
}

define i8 @tgt(ptr %p, ptr %q) {
  store i8 1, ptr %q
  ret i8 0
}
