; expect: pays. Only with 7, which makes the divisor the least integer, would the source be cheaper.
; constant: 6

define i8 @src(i8 %x, i8 %C) {
  %k = shl i8 -1, %C
  %d = sdiv i8 %x, %k
  %s = shl i8 %d, %C
  %r = add i8 %x, %s
  ret i8 %r
}

define i8 @tgt(i8 %x, i8 %C) {
  %k = shl i8 -1, %C
  %r = srem i8 %x, %k
  ret i8 %r
}
