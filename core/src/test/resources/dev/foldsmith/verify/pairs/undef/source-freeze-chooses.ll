; expect: valid. The source may choose what a freeze gives.

define i8 @src(i8 %x) {
  %r = freeze i8 poison
  ret i8 %r
}

define i8 @tgt(i8 %x) {
  ret i8 42
}
