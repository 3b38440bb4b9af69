; expect: invalid. The target may not rely on a freeze's choice.

define i8 @src(i8 %x) {
  ret i8 42
}

define i8 @tgt(i8 %x) {
  %r = freeze i8 poison
  ret i8 %r
}
