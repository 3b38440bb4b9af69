; expect: unknown. For Alive2 the slot holds poison.

define void @src(ptr %p) {
  store i8 undef, ptr %p
  ret void
}

define void @tgt(ptr %p) {
  %a = alloca i8
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %a, i64 1, i1 false)
  ret void
}
