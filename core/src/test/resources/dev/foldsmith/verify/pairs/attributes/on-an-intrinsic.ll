; expect: unsupported. The intrinsic does write.
; reason: memory(none)

define void @src(ptr %a) {
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 2, i1 false)
  ret void
}

define void @tgt(ptr %a) {
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 2, i1 false) memory(none)
  ret void
}
