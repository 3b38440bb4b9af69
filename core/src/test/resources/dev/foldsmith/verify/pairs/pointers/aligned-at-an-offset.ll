; expect: invalid. The pointer itself is four bytes past a boundary.

define i8 @src(ptr %p) {
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 8, i64 4) ]
  %r = load i8, ptr %p
  ret i8 %r
}

define i8 @tgt(ptr %p) {
  %r = load i8, ptr %p, align 8
  ret i8 %r
}
