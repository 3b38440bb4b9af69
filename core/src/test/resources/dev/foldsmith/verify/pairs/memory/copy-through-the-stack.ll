; expect: valid. A copy through the stack is the value.

define i16 @src(i16 %x) {
  %a = alloca i16
  %b = alloca i16
  store i16 %x, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 2, i1 false)
  %r = load i16, ptr %b
  ret i16 %r
}

define i16 @tgt(i16 %x) {
  ret i16 %x
}
