; expect: valid. The bits return to their places.

define i32 @src(i32 %x) {
  %a = call i32 @llvm.x86.bmi.pext.32(i32 %x, i32 -2147418075)
  %r = call i32 @llvm.x86.bmi.pdep.32(i32 %a, i32 -2147418075)
  ret i32 %r
}

define i32 @tgt(i32 %x) {
  %r = and i32 %x, -2147418075
  ret i32 %r
}
