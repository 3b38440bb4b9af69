; expect: valid-noundef. A condition may be well defined while the low bits of its operand are not.

declare void @llvm.assume(i1)

define i8 @src(i8 %x) {
  %c = icmp ult i8 %x, 16
  call void @llvm.assume(i1 %c)
  %r = shl i8 %x, 1
  ret i8 %r
}

define i8 @tgt(i8 %x) {
  %c = icmp ult i8 %x, 16
  call void @llvm.assume(i1 %c)
  %r = add i8 %x, %x
  ret i8 %r
}
