; (x + C1) * C2 + C3 => x * C2 + (C1 * C2 + C3)

define i8 @src(i8 %x) {
  %t1 = add i8 %x, 3
  %t2 = mul i8 %t1, 11
  %t3 = add i8 %t2, 20
  ret i8 %t3
}

define i8 @tgt(i8 %x) {
  %t1 = mul i8 %x, 11
  %t2 = add i8 %t1, 53
  ret i8 %t2
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = add i8 %x, -7
  %t2 = mul i8 %t1, 13
  %t3 = add i8 %t2, 5
  ret i8 %t3
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = add i32 %x, 3
  %t2 = mul i32 %t1, 11
  %t3 = add i32 %t2, 20
  ret i32 %t3
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
  %t1 = add i8 %x, 3
  %t2 = mul i8 %t1, 11
  %t3 = add nsw i8 %t2, 20
  ret i8 %t3
}

; expect: kept. The bits may overlap.
define i8 @near_miss(i8 %x) {
  %t1 = or i8 %x, 3
  %t2 = mul i8 %t1, 11
  %t3 = add i8 %t2, 20
  ret i8 %t3
}
