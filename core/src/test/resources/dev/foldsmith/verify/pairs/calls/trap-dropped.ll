; expect: invalid. A trap is not undefined.

define void @src() {
  call void @llvm.trap()
  unreachable
}

define void @tgt() {
  unreachable
}
