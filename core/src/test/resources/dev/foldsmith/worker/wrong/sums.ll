; A right instance, for which the tests bring wrong candidates and a verifier that refutes.

define i8 @src(i8 %x) {
  %a = add i8 %x, 3
  %r = add i8 %a, 4
  ret i8 %r
}

define i8 @tgt(i8 %x) {
  %r = add i8 %x, 7
  ret i8 %r
}
