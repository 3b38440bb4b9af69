; (x * C1) * C2 => x * (C1 * C2)

define i8 @src(i8 %x) {
  %t1 = mul i8 %x, 7
  %t2 = mul i8 %t1, 11
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = mul i8 %x, 77
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = mul i8 %x, 13
  %t2 = mul i8 %t1, -6
  ret i8 %t2
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = mul i32 %x, 1001
  %t2 = mul i32 %t1, 11
  ret i32 %t2
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
  %t1 = mul i8 %x, 7
  %t2 = mul nsw i8 %t1, 11
  ret i8 %t2
}

; expect: kept. A quotient is no product.
define i8 @near_miss(i8 %x) {
  %t1 = udiv i8 %x, 7
  %t2 = mul i8 %t1, 11
  ret i8 %t2
}
