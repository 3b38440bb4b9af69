; ((x << C1) ^ C2) >>u C1 => (x ^ (C2 >>u C1)) & (-1 >>u C1)

define i8 @src(i8 %x) {
  %t1 = shl i8 %x, 2
  %t2 = xor i8 %t1, 52
  %t3 = lshr i8 %t2, 2
  ret i8 %t3
}

define i8 @tgt(i8 %x) {
  %t1 = xor i8 %x, 13
  %t2 = and i8 %t1, 63
  ret i8 %t2
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = shl i8 %x, 4
  %t2 = xor i8 %t1, 99
  %t3 = lshr i8 %t2, 4
  ret i8 %t3
}

; expect: rewritten
define i16 @other_type(i16 %x) {
  %t1 = shl i16 %x, 7
  %t2 = xor i16 %t1, 9000
  %t3 = lshr i16 %t2, 7
  ret i16 %t3
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
  %t1 = shl nuw i8 %x, 2
  %t2 = xor i8 %t1, 52
  %t3 = lshr i8 %t2, 2
  ret i8 %t3
}

; expect: kept. The sign is copied.
define i8 @near_miss(i8 %x) {
  %t1 = shl i8 %x, 2
  %t2 = xor i8 %t1, 52
  %t3 = ashr i8 %t2, 2
  ret i8 %t3
}
