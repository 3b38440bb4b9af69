; (x ^ SMIN) + C => x + (C ^ SMIN)

define i8 @src(i8 %x) {
  %t1 = xor i8 %x, -128
  %t2 = add i8 %t1, 21
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = add i8 %x, -107
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = xor i8 %x, -128
  %t2 = add i8 %t1, -9
  ret i8 %t2
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = xor i32 %x, -2147483648
  %t2 = add i32 %t1, 21
  ret i32 %t2
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
  %t1 = xor i8 %x, -128
  %t2 = add nsw i8 %t1, 21
  ret i8 %t2
}

; expect: kept. Only the top bit has no carry.
define i8 @near_miss(i8 %x) {
  %t1 = xor i8 %x, 64
  %t2 = add i8 %t1, 21
  ret i8 %t2
}
