; trunc(zext(x) + zext(y)) => x + y

define i8 @src(i8 %x, i8 %y) {
  %t1 = zext i8 %x to i16
  %t2 = zext i8 %y to i16
  %t3 = add i16 %t1, %t2
  %t4 = trunc i16 %t3 to i8
  ret i8 %t4
}

define i8 @tgt(i8 %x, i8 %y) {
  %t1 = add i8 %x, %y
  ret i8 %t1
}

; expect: rewritten
define i16 @other_type(i16 %x, i16 %y) {
  %t1 = zext i16 %x to i64
  %t2 = zext i16 %y to i64
  %t3 = add i64 %t1, %t2
  %t4 = trunc i64 %t3 to i16
  ret i16 %t4
}

; expect: rewritten
define i32 @other_type_2(i32 %x, i32 %y) {
  %t1 = zext i32 %x to i64
  %t2 = zext i32 %y to i64
  %t3 = add i64 %t1, %t2
  %t4 = trunc i64 %t3 to i32
  ret i32 %t4
}

; expect: rewritten
define i8 @commuted(i8 %x, i8 %y) {
  %t1 = zext i8 %y to i16
  %t2 = zext i8 %x to i16
  %t3 = add i16 %t1, %t2
  %t4 = trunc i16 %t3 to i8
  ret i8 %t4
}

; expect: rewritten
define i8 @more_flags(i8 %x, i8 %y) {
  %t1 = zext i8 %x to i16
  %t2 = zext i8 %y to i16
  %t3 = add nsw i16 %t1, %t2
  %t4 = trunc i16 %t3 to i8
  ret i8 %t4
}

; expect: kept. The carry shows.
define i8 @near_miss(i8 %x, i8 %y) {
  %t1 = zext i8 %x to i16
  %t2 = zext i8 %y to i16
  %t3 = add i16 %t1, %t2
  %t4 = lshr i16 %t3, 1
  %t5 = trunc i16 %t4 to i8
  ret i8 %t5
}
