; The source's machine code differs with the constant, which the test chooses.

define i32 @src(i32 %x, i32 %y, i32 %C) {
  %a = xor i32 %x, %C
  %b = call i32 @llvm.fshl(i32 %a, i32 %a, i32 %C)
  %c = call i32 @llvm.uadd.sat(i32 %b, i32 %y)
  %r = srem i32 %c, %C
  ret i32 %r
}

define i32 @tgt(i32 %x, i32 %y, i32 %C) {
  %r = xor i32 %x, %y
  ret i32 %r
}
