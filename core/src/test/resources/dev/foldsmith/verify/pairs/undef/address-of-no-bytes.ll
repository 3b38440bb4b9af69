; expect: valid-noundef. Without bytes to set, the address may be undef.

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define i1 @src(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 0, i1 false)
  %r = icmp uge ptr %p, null
  ret i1 %r
}

define i1 @tgt(ptr %p) {
  %r = icmp eq ptr %p, %p
  ret i1 %r
}
