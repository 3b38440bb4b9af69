; expect: valid. A pointer with the address of a function calls it.
; no-rule: pointer to a function

declare void @f()

define void @src(ptr %p) {
  %c = icmp eq ptr %p, @f
  call void @llvm.assume(i1 %c)
  call void %p()
  ret void
}

define void @tgt(ptr %p) {
  %c = icmp eq ptr %p, @f
  call void @llvm.assume(i1 %c)
  call void @f()
  ret void
}
