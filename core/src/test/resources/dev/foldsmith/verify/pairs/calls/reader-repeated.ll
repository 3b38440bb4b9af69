; expect: valid. Nothing is written between the two.

declare i8 @look(i8) memory(read)

define i8 @src(i8 %x) {
  %a = call i8 @look(i8 %x)
  %b = call i8 @look(i8 %x)
  %r = xor i8 %a, %b
  ret i8 %r
}

define i8 @tgt(i8 %x) {
  %a = call i8 @look(i8 %x)
  ret i8 0
}
