; ((x & M) ^ S) - S => (x << C) >>s C, for the field's mask M and top bit S

define i8 @src(i8 %x) {
  %t1 = and i8 %x, 31
  %t2 = xor i8 %t1, 16
  %t3 = sub i8 %t2, 16
  ret i8 %t3
}

define i8 @tgt(i8 %x) {
  %t1 = shl i8 %x, 3
  %t2 = ashr i8 %t1, 3
  ret i8 %t2
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = and i8 %x, 7
  %t2 = xor i8 %t1, 4
  %t3 = sub i8 %t2, 4
  ret i8 %t3
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = and i32 %x, 4095
  %t2 = xor i32 %t1, 2048
  %t3 = sub i32 %t2, 2048
  ret i32 %t3
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
  %t1 = and i8 %x, 31
  %t2 = xor i8 %t1, 16
  %t3 = sub nsw i8 %t2, 16
  ret i8 %t3
}

; expect: kept. The mask is wider than the field.
define i8 @near_miss(i8 %x) {
  %t1 = and i8 %x, 63
  %t2 = xor i8 %t1, 16
  %t3 = sub i8 %t2, 16
  ret i8 %t3
}
