; expect: valid. A small memset is a store.

define void @src(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 2, i1 false)
  ret void
}

define void @tgt(ptr %p) {
  store i16 257, ptr %p, align 1
  ret void
}
