; expect: pays. Arithmetic on constants is free.
; constant: 9

define i32 @src(i32 %x, i32 %y, i32 %C) {
  %r = add i32 %x, %C
  ret i32 %r
}

define i32 @tgt(i32 %x, i32 %y, i32 %C) {
  %n = mul i32 %C, %C
  %k = udiv i32 %n, %C
  %r = add i32 %x, %k
  ret i32 %r
}
