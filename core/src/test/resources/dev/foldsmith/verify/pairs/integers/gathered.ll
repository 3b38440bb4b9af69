; expect: valid. Bits 0, 2, 4, 5 and 7 of the value are packed.

define i64 @src() {
  %r = call i64 @llvm.x86.bmi.pext.64(i64 150, i64 181)
  ret i64 %r
}

define i64 @tgt() {
  ret i64 22
}
