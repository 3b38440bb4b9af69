; (x | C) ^ C => x & ~C

define i8 @src(i8 %x) {
  %t1 = or i8 %x, 37
  %t2 = xor i8 %t1, 37
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = and i8 %x, -38
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = or i8 %x, -64
  %t2 = xor i8 %t1, -64
  ret i8 %t2
}

; expect: rewritten
define i16 @other_type(i16 %x) {
  %t1 = or i16 %x, 3000
  %t2 = xor i16 %t1, 3000
  ret i16 %t2
}

; expect: kept. One set bit is not flipped.
define i8 @near_miss(i8 %x) {
  %t1 = or i8 %x, 37
  %t2 = xor i8 %t1, 36
  ret i8 %t2
}
