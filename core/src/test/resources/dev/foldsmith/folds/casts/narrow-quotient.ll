; trunc(zext(x) /u zext(y)) => x /u y

define i4 @src(i4 %x, i4 %y) {
  %t1 = zext i4 %x to i8
  %t2 = zext i4 %y to i8
  %t3 = udiv i8 %t1, %t2
  %t4 = trunc i8 %t3 to i4
  ret i4 %t4
}

define i4 @tgt(i4 %x, i4 %y) {
  %t1 = udiv i4 %x, %y
  ret i4 %t1
}

; expect: rewritten
define i8 @other_type(i8 %x, i8 %y) {
  %t1 = zext i8 %x to i16
  %t2 = zext i8 %y to i16
  %t3 = udiv i16 %t1, %t2
  %t4 = trunc i16 %t3 to i8
  ret i8 %t4
}

; expect: rewritten
define i8 @other_type_2(i8 %x, i8 %y) {
  %t1 = zext i8 %x to i32
  %t2 = zext i8 %y to i32
  %t3 = udiv i32 %t1, %t2
  %t4 = trunc i32 %t3 to i8
  ret i8 %t4
}

; expect: kept. The dividend is signed.
define i4 @near_miss(i4 %x, i4 %y) {
  %t1 = sext i4 %x to i8
  %t2 = zext i4 %y to i8
  %t3 = udiv i8 %t1, %t2
  %t4 = trunc i8 %t3 to i4
  ret i4 %t4
}
