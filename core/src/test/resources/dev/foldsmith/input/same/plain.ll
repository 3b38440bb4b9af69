define i1 @src(i16 %x) {
  %m = call i16 @llvm.umax.i16(i16 %x, i16 40)
  %r = icmp ugt i16 %m, 70
  ret i1 %r
}

define i1 @tgt(i16 %x) {
  %r = icmp ugt i16 %x, 70
  ret i1 %r
}

declare i16 @llvm.umax.i16(i16, i16)
