; expect: loses. The remainder is cheap only for constants like its own.
; constant: 16

define i32 @src(i32 %x, i32 %y, i32 %C) {
  %a = and i32 %x, %C
  %r = xor i32 %a, %y
  ret i32 %r
}

define i32 @tgt(i32 %x, i32 %y, i32 %C) {
  %r = urem i32 %x, %C
  ret i32 %r
}
