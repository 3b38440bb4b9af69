; rule: (x + C1) + (y + -C1) => x + y

define i8 @src(i8 %x, i8 %y) {
  %a = add i8 %x, 11
  %b = add i8 %y, -11
  %r = add i8 %a, %b
  ret i8 %r
}

define i8 @tgt(i8 %x, i8 %y) {
  %r = add i8 %x, %y
  ret i8 %r
}
