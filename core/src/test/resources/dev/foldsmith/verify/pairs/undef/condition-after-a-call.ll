; expect: valid-noundef. The call may never return, and the assume is then never reached.

declare void @f(i1)
declare void @llvm.assume(i1)

define void @src(i8 %x) {
  %c = icmp eq i8 %x, 0
  %n = and i1 %c, false
  call void @f(i1 %n)
  call void @llvm.assume(i1 %c)
  ret void
}

define void @tgt(i8 %x) {
  %c = icmp eq i8 %x, 0
  %n = xor i1 %c, %c
  call void @f(i1 %n)
  ret void
}
