; expect: loses. A remainder by 7 takes several instructions.
; constant: 7

define i32 @src(i32 %x, i32 %y, i32 %C) {
  %r = xor i32 %x, %y
  ret i32 %r
}

define i32 @tgt(i32 %x, i32 %y, i32 %C) {
  %r = urem i32 %x, %C
  ret i32 %r
}
