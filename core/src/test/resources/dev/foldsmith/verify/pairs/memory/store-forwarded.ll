; expect: valid. A store is forwarded.

define i32 @src(ptr %p, i32 noundef %x) {
  store i32 %x, ptr %p
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @tgt(ptr %p, i32 noundef %x) {
  store i32 %x, ptr %p
  ret i32 %x
}
