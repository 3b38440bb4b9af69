; expect: valid. An overflow flag is a comparison.

define i1 @src(i32 %x) {
  %s = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %x, i32 10)
  %r = extractvalue { i32, i1 } %s, 1
  ret i1 %r
}

define i1 @tgt(i32 %x) {
  %r = icmp ugt i32 %x, -11
  ret i1 %r
}
