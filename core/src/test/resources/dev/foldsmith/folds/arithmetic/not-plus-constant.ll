; ~x + C => (C - 1) - x

define i8 @src(i8 %x) {
  %t1 = xor i8 %x, -1
  %t2 = add i8 %t1, 12
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = sub i8 11, %x
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = xor i8 %x, -1
  %t2 = add i8 %t1, -70
  ret i8 %t2
}

; expect: rewritten
define i16 @other_type(i16 %x) {
  %t1 = xor i16 %x, -1
  %t2 = add i16 %t1, 999
  ret i16 %t2
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
  %t1 = xor i8 %x, -1
  %t2 = add nsw i8 %t1, 12
  ret i8 %t2
}

; expect: kept. The lowest bit is not inverted.
define i8 @near_miss(i8 %x) {
  %t1 = xor i8 %x, -2
  %t2 = add i8 %t1, 12
  ret i8 %t2
}
