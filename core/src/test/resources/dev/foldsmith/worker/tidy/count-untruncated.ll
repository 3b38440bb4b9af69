; rule: (C1 + zext(C2 to iW2)) <u W1 |= trunc(x << C1 to iW1) << C2 => trunc(x to iW1) << (trunc(C1 to iW1) + C2)
define i16 @src(i64 %x) {
  %a = shl i64 %x, 5
  %t = trunc i64 %a to i16
  %r = shl i16 %t, 3
  ret i16 %r
}

define i16 @tgt(i64 %x) {
  %t = trunc i64 %x to i16
  %r = shl i16 %t, 8
  ret i16 %r
}
