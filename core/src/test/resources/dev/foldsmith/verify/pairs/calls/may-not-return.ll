; expect: invalid. A call may not return, so a division cannot move above it.

declare void @use()

define i8 @src(i8 %x) {
  call void @use()
  %r = udiv i8 1, %x
  ret i8 %r
}

define i8 @tgt(i8 %x) {
  %r = udiv i8 1, %x
  call void @use()
  ret i8 %r
}
