; (x /s[exact] C) * C => x

define i8 @src(i8 %x) {
  %t1 = sdiv exact i8 %x, 6
  %t2 = mul i8 %t1, 6
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  ret i8 %x
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = sdiv exact i8 %x, -7
  %t2 = mul i8 %t1, -7
  ret i8 %t2
}

; expect: rewritten
define i16 @other_type(i16 %x) {
  %t1 = sdiv exact i16 %x, 100
  %t2 = mul i16 %t1, 100
  ret i16 %t2
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
  %t1 = sdiv exact i8 %x, 6
  %t2 = mul nsw i8 %t1, 6
  ret i8 %t2
}

; expect: kept. Without exact, the remainder is lost.
define i8 @near_miss(i8 %x) {
  %t1 = sdiv i8 %x, 6
  %t2 = mul i8 %t1, 6
  ret i8 %t2
}
