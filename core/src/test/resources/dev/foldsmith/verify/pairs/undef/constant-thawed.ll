; expect: invalid. The caller may read the result twice.

define i8 @src() {
  %r = freeze i8 undef
  ret i8 %r
}

define i8 @tgt() {
  ret i8 undef
}
