; rule: (x ^ y) ^ y => x
define i16 @src(i8 %x, i8 %y) {
  %a = xor i8 %x, %y
  %b = xor i8 %a, %y
  %z = zext i8 %b to i16
  %r = add i16 %z, 9
  ret i16 %r
}

define i16 @tgt(i8 %x, i8 %y) {
  %z = zext i8 %x to i16
  %r = add nuw i16 %z, 9
  ret i16 %r
}
