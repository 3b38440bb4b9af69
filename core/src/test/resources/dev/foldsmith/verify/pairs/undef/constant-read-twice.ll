; expect: invalid. The two reads may differ.

define i8 @src() {
  ret i8 0
}

define i8 @tgt() {
  %a = and i8 undef, 1
  %r = sub i8 %a, %a
  ret i8 %r
}
