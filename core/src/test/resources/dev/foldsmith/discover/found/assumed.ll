; expect: found. The target is free where the source is undefined.
; method: synthesis
; target-has: ret i32 %x

define i32 @src(i32 %x) {
  %c = icmp ult i32 %x, 700
  call void @llvm.assume(i1 %c)
  %r = urem i32 %x, 900
  ret i32 %r
}
