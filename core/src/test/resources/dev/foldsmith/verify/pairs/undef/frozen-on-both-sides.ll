; expect: valid. The source chooses as the target does, whatever the other input is.

define i8 @src(i8 %x, i8 %y) {
  %f = freeze i8 %y
  %n = sub i8 0, %f
  %r = sub i8 %x, %n
  ret i8 %r
}

define i8 @tgt(i8 %x, i8 %y) {
  %f = freeze i8 %y
  %r = add i8 %x, %f
  ret i8 %r
}
