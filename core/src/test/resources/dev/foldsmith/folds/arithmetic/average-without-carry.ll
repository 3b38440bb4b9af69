; trunc((zext(x) + zext(y)) >>u 1) - (x & y) => (x ^ y) >>u 1

define i8 @src(i8 %x, i8 %y) {
  %t1 = zext i8 %x to i16
  %t2 = zext i8 %y to i16
  %t3 = add i16 %t1, %t2
  %t4 = lshr i16 %t3, 1
  %t5 = trunc i16 %t4 to i8
  %t6 = and i8 %x, %y
  %t7 = sub i8 %t5, %t6
  ret i8 %t7
}

define i8 @tgt(i8 %x, i8 %y) {
  %t1 = xor i8 %x, %y
  %t2 = lshr i8 %t1, 1
  ret i8 %t2
}

; expect: rewritten
define i16 @other_type(i16 %x, i16 %y) {
  %t1 = zext i16 %x to i32
  %t2 = zext i16 %y to i32
  %t3 = add i32 %t1, %t2
  %t4 = lshr i32 %t3, 1
  %t5 = trunc i32 %t4 to i16
  %t6 = and i16 %x, %y
  %t7 = sub i16 %t5, %t6
  ret i16 %t7
}

; expect: rewritten
define i8 @other_type_2(i8 %x, i8 %y) {
  %t1 = zext i8 %x to i9
  %t2 = zext i8 %y to i9
  %t3 = add i9 %t1, %t2
  %t4 = lshr i9 %t3, 1
  %t5 = trunc i9 %t4 to i8
  %t6 = and i8 %x, %y
  %t7 = sub i8 %t5, %t6
  ret i8 %t7
}

; expect: rewritten
define i8 @commuted(i8 %x, i8 %y) {
  %t1 = zext i8 %y to i16
  %t2 = zext i8 %x to i16
  %t3 = add i16 %t1, %t2
  %t4 = lshr i16 %t3, 1
  %t5 = trunc i16 %t4 to i8
  %t6 = and i8 %y, %x
  %t7 = sub i8 %t5, %t6
  ret i8 %t7
}

; expect: rewritten
define i8 @more_flags(i8 %x, i8 %y) {
  %t1 = zext i8 %x to i16
  %t2 = zext i8 %y to i16
  %t3 = add i16 %t1, %t2
  %t4 = lshr i16 %t3, 1
  %t5 = trunc i16 %t4 to i8
  %t6 = and i8 %x, %y
  %t7 = sub nsw i8 %t5, %t6
  ret i8 %t7
}

; expect: kept. The carry is lost.
define i8 @near_miss(i8 %x, i8 %y) {
  %t1 = add i8 %x, %y
  %t2 = lshr i8 %t1, 1
  %t3 = and i8 %x, %y
  %t4 = sub i8 %t2, %t3
  ret i8 %t4
}
