; expect: invalid. A number does not carry a pointer.
; reason: memory mismatch

define void @src(ptr %to, ptr %from) {
  call void @llvm.memmove.p0.p0.i64(ptr %to, ptr %from, i64 2, i1 false)
  ret void
}

define void @tgt(ptr %to, ptr %from) {
  %v = load i16, ptr %from, align 1
  store i16 %v, ptr %to, align 1
  ret void
}
