; (x ^ y) + 2 * (x & y) => x + y

define i8 @src(i8 %x, i8 %y) {
  %t1 = xor i8 %x, %y
  %t2 = and i8 %x, %y
  %t3 = shl i8 %t2, 1
  %t4 = add i8 %t1, %t3
  ret i8 %t4
}

define i8 @tgt(i8 %x, i8 %y) {
  %t1 = add i8 %x, %y
  ret i8 %t1
}

; expect: rewritten
define i32 @other_type(i32 %x, i32 %y) {
  %t1 = xor i32 %x, %y
  %t2 = and i32 %x, %y
  %t3 = shl i32 %t2, 1
  %t4 = add i32 %t1, %t3
  ret i32 %t4
}

; expect: rewritten
define i7 @other_type_2(i7 %x, i7 %y) {
  %t1 = xor i7 %x, %y
  %t2 = and i7 %x, %y
  %t3 = shl i7 %t2, 1
  %t4 = add i7 %t1, %t3
  ret i7 %t4
}

; expect: rewritten
define i8 @commuted(i8 %x, i8 %y) {
  %t1 = and i8 %y, %x
  %t2 = shl i8 %t1, 1
  %t3 = xor i8 %y, %x
  %t4 = add i8 %t2, %t3
  ret i8 %t4
}

; expect: rewritten
define i8 @more_flags(i8 %x, i8 %y) {
  %t1 = xor i8 %x, %y
  %t2 = and i8 %x, %y
  %t3 = shl i8 %t2, 1
  %t4 = add nsw i8 %t1, %t3
  ret i8 %t4
}

; expect: kept. A carry moves one place.
define i8 @near_miss(i8 %x, i8 %y) {
  %t1 = xor i8 %x, %y
  %t2 = and i8 %x, %y
  %t3 = shl i8 %t2, 2
  %t4 = add i8 %t1, %t3
  ret i8 %t4
}
