; rule: fitsSigned(x, iW1) |= sext(trunc(x to iW1) to iW2) => x
define i16 @src(i16 %x) {
  %m = and i16 %x, 3
  %s = shl i16 -1, %m
  %t = trunc i16 %s to i4
  %r = sext i4 %t to i16
  ret i16 %r
}

define i16 @tgt(i16 %x) {
  %m = and i16 %x, 3
  %s = shl i16 -1, %m
  ret i16 %s
}
