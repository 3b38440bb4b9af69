; expect: invalid. A division that the source never does.

define i8 @src(i8 %x, i8 %y) {
  ret i8 %x
}

define i8 @tgt(i8 %x, i8 %y) {
  %q = udiv i8 %x, %y
  ret i8 %x
}
