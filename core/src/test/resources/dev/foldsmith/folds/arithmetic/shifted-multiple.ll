; (x << C1) + x * C2 => x * ((1 << C1) + C2)

define i8 @src(i8 %x) {
  %t1 = shl i8 %x, 3
  %t2 = mul i8 %x, 11
  %t3 = add i8 %t1, %t2
  ret i8 %t3
}

define i8 @tgt(i8 %x) {
  %t1 = mul i8 %x, 19
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = shl i8 %x, 1
  %t2 = mul i8 %x, 21
  %t3 = add i8 %t1, %t2
  ret i8 %t3
}

; expect: rewritten
define i16 @other_type(i16 %x) {
  %t1 = shl i16 %x, 9
  %t2 = mul i16 %x, 11
  %t3 = add i16 %t1, %t2
  ret i16 %t3
}

; expect: rewritten
define i8 @commuted(i8 %x) {
  %t1 = mul i8 %x, 11
  %t2 = shl i8 %x, 3
  %t3 = add i8 %t1, %t2
  ret i8 %t3
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
  %t1 = shl i8 %x, 3
  %t2 = mul i8 %x, 11
  %t3 = add nsw i8 %t1, %t2
  ret i8 %t3
}

; expect: kept. A right shift is no product.
define i8 @near_miss(i8 %x) {
  %t1 = lshr i8 %x, 3
  %t2 = mul i8 %x, 11
  %t3 = add i8 %t1, %t2
  ret i8 %t3
}
