; expect: valid. Such a call may be dropped.

declare i8 @pure(i8) memory(none) nounwind willreturn

define i8 @src(i8 %x) {
  %r = call i8 @pure(i8 %x)
  ret i8 %x
}

define i8 @tgt(i8 %x) {
  ret i8 %x
}
