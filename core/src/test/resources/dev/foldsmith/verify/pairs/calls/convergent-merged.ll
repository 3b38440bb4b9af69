; expect: unsupported. The threads that call together would change.
; reason: convergent

declare void @barrier() convergent

define void @src(i1 %c) {
  br i1 %c, label %a, label %b
a:
  call void @barrier()
  ret void
b:
  call void @barrier()
  ret void
}

define void @tgt(i1 %c) {
  call void @barrier()
  ret void
}
