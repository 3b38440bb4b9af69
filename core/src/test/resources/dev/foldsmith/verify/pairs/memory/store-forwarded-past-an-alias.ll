; expect: invalid. A store is not forwarded past one that may alias.

define i32 @src(ptr %p, ptr %q, i32 %x) {
  store i32 %x, ptr %p
  store i8 0, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @tgt(ptr %p, ptr %q, i32 %x) {
  store i32 %x, ptr %p
  store i8 0, ptr %q
  ret i32 %x
}
