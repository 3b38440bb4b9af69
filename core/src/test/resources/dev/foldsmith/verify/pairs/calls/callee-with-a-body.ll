; expect: unknown. The body would decide.
; reason: whose body is not read

define i8 @same(i8 %x) {
  ret i8 %x
}

define i8 @src(i8 %x) {
  %r = call i8 @same(i8 %x)
  ret i8 %r
}

define i8 @tgt(i8 %x) {
  ret i8 %x
}
