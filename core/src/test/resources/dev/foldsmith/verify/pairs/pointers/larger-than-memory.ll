; expect: invalid. No object has so many bytes, though their number wraps to zero.

target datalayout = "p:8:8"
declare void @use(ptr)

define void @src(ptr noundef %p) {
  call void @use(ptr %p)
  ret void
}

define void @tgt(ptr noundef %p) {
  call void @use(ptr dereferenceable(256) %p)
  ret void
}
