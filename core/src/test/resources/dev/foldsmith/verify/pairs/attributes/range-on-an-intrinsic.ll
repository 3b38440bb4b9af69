; expect: unknown. Alive2 skips it.
; reason: range on an intrinsic

define i8 @src(i8 %x) {
  %r = call i8 @llvm.umin.i8(i8 %x, i8 9)
  ret i8 %r
}

define i8 @tgt(i8 %x) {
  %r = call i8 @llvm.umin.i8(i8 range(i8 0, 4) %x, i8 9)
  ret i8 %r
}
