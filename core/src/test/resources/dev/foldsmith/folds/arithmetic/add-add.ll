; (x + C1) + C2 => x + (C1 + C2)

define i8 @src(i8 %x) {
  %t1 = add i8 %x, 19
  %t2 = add i8 %t1, 23
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = add i8 %x, 42
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = add i8 %x, -100
  %t2 = add i8 %t1, 7
  ret i8 %t2
}

; expect: rewritten
define i64 @other_type(i64 %x) {
  %t1 = add i64 %x, 5000
  %t2 = add i64 %t1, 23
  ret i64 %t2
}

; expect: rewritten
define <4 x i8> @other_lanes(<4 x i8> %x) {
  %t1 = add <4 x i8> %x, splat (i8 19)
  %t2 = add <4 x i8> %t1, splat (i8 23)
  ret <4 x i8> %t2
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
  %t1 = add i8 %x, 19
  %t2 = add nsw i8 %t1, 23
  ret i8 %t2
}

; expect: kept. An xor does not carry.
define i8 @near_miss(i8 %x) {
  %t1 = xor i8 %x, 19
  %t2 = add i8 %t1, 23
  ret i8 %t2
}
