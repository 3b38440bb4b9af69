; expect: invalid. A source that is never defined proves nothing.

define i8 @src(i8 %x) {
  %r = urem i8 %x, 0
  ret i8 %r
}

define i8 @tgt(i8 %x) {
  ret i8 1
}
