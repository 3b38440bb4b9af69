; expect: invalid. A length must be defined.
; reason: undefined

define void @src(ptr %a) {
  ret void
}

define void @tgt(ptr %a) {
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 poison, i1 false)
  ret void
}
