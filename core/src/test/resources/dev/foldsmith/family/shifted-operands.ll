; Other opcodes of a class.

define i8 @src(i8 %x, i8 %y, i8 %n) {
  %a = shl i8 %x, %n
  %b = shl i8 %y, %n
  %r = and i8 %a, %b
  ret i8 %r
}

define i8 @tgt(i8 %x, i8 %y, i8 %n) {
  %a = and i8 %x, %y
  %r = shl i8 %a, %n
  ret i8 %r
}

; expect: rewritten
define i8 @xor(i8 %x, i8 %y, i8 %n) {
  %a = shl i8 %x, %n
  %b = shl i8 %y, %n
  %r = xor i8 %a, %b
  ret i8 %r
}

; expect: rewritten
define i8 @ashr(i8 %x, i8 %y, i8 %n) {
  %a = ashr i8 %x, %n
  %b = ashr i8 %y, %n
  %r = and i8 %a, %b
  ret i8 %r
}

; expect: kept
define i8 @two_kinds_of_shift(i8 %x, i8 %y, i8 %n) {
  %a = ashr i8 %x, %n
  %b = lshr i8 %y, %n
  %r = and i8 %a, %b
  ret i8 %r
}
