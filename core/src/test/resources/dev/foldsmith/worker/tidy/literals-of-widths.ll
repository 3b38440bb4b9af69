; rule: zext(trunc(x >>s (W2 - W1) to iW1) to iW2) => x >>u (W2 - W1)

define i64 @src(i64 %x) {
  %a = ashr i64 %x, 48
  %b = trunc i64 %a to i16
  %r = zext i16 %b to i64
  ret i64 %r
}

define i64 @tgt(i64 %x) {
  %r = lshr i64 %x, 48
  ret i64 %r
}
