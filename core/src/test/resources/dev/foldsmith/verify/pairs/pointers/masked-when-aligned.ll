; expect: valid. The bundle says that the bits are zero.

define ptr @src(ptr noundef %p) {
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 8) ]
  %q = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 -8)
  ret ptr %q
}

define ptr @tgt(ptr noundef %p) {
  ret ptr %p
}
