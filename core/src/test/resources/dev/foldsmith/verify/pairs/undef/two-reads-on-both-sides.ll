; expect: valid. Two reads that the source makes as well.

define i8 @src(i8 %x) {
  %a = add i8 %x, %x
  %r = xor i8 %a, 0
  ret i8 %r
}

define i8 @tgt(i8 %x) {
  %r = add i8 %x, %x
  ret i8 %r
}
