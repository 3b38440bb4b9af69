; expect: invalid. Dropping a freeze lets poison through.

define i8 @src(i8 %x) {
  %r = freeze i8 %x
  ret i8 %r
}

define i8 @tgt(i8 %x) {
  ret i8 %x
}
