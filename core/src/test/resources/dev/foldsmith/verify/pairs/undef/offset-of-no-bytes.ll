; expect: valid-noundef. Without bytes to copy, the address may be undef.

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define i1 @src(ptr %p, ptr %q, i64 %i) {
  %a = getelementptr i8, ptr %p, i64 %i
  call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %a, i64 0, i1 false)
  %r = icmp uge ptr %a, null
  ret i1 %r
}

define i1 @tgt(ptr %p, ptr %q, i64 %i) {
  %a = getelementptr i8, ptr %p, i64 %i
  %r = icmp eq ptr %a, %a
  ret i1 %r
}
