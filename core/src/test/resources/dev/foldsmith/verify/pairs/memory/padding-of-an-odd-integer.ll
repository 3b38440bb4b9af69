; expect: invalid. Its upper byte is no low byte.

define i12 @src() {
  ret i12 0
}

define i12 @tgt() {
  %s = alloca i32
  %a = getelementptr i8, ptr %s, i64 2
  %b = getelementptr i8, ptr %s, i64 1
  store i12 0, ptr %s, align 1
  store i12 0, ptr %a, align 1
  %v = load i12, ptr %b, align 1
  ret i12 %v
}
