; ~(x + C) => ~C - x

define i8 @src(i8 %x) {
  %t1 = add i8 %x, 29
  %t2 = xor i8 %t1, -1
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = sub i8 -30, %x
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = add i8 %x, -5
  %t2 = xor i8 %t1, -1
  ret i8 %t2
}

; expect: rewritten
define i64 @other_type(i64 %x) {
  %t1 = add i64 %x, 29
  %t2 = xor i64 %t1, -1
  ret i64 %t2
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
  %t1 = add nsw i8 %x, 29
  %t2 = xor i8 %t1, -1
  ret i8 %t2
}

; expect: kept. The lowest bit is not inverted.
define i8 @near_miss(i8 %x) {
  %t1 = add i8 %x, 29
  %t2 = xor i8 %t1, -2
  ret i8 %t2
}
