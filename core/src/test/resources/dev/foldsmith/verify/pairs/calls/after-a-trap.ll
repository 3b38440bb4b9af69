; expect: valid. It does not return.

define void @src(ptr %p) {
  call void @llvm.trap()
  store i8 0, ptr %p
  ret void
}

define void @tgt(ptr %p) {
  call void @llvm.trap()
  unreachable
}
