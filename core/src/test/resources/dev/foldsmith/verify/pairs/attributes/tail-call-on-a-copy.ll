; expect: unsupported. A byval argument lies on the stack.
; reason: tail

define void @src(ptr byval(i8) %a) {
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 1, i1 false)
  ret void
}

define void @tgt(ptr byval(i8) %a) {
  tail call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 1, i1 false)
  ret void
}
