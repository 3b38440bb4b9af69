; expect: valid. Two globals never alias.

@one = global i8 0
@other = global i8 0

define i8 @src(i8 %x) {
  store i8 1, ptr @one
  store i8 %x, ptr @other
  %r = load i8, ptr @one
  ret i8 %r
}

define i8 @tgt(i8 %x) {
  store i8 1, ptr @one
  store i8 %x, ptr @other
  ret i8 1
}
