; zext(x) + zext(y) >u UMAX => x >u ~y

define i1 @src(i8 %x, i8 %y) {
  %t1 = zext i8 %x to i16
  %t2 = zext i8 %y to i16
  %t3 = add i16 %t1, %t2
  %t4 = icmp ugt i16 %t3, 255
  ret i1 %t4
}

define i1 @tgt(i8 %x, i8 %y) {
  %t1 = xor i8 %y, -1
  %t2 = icmp ugt i8 %x, %t1
  ret i1 %t2
}

; expect: rewritten
define i1 @other_type(i16 %x, i16 %y) {
  %t1 = zext i16 %x to i32
  %t2 = zext i16 %y to i32
  %t3 = add i32 %t1, %t2
  %t4 = icmp ugt i32 %t3, 65535
  ret i1 %t4
}

; expect: rewritten
define i1 @other_type_2(i32 %x, i32 %y) {
  %t1 = zext i32 %x to i64
  %t2 = zext i32 %y to i64
  %t3 = add i64 %t1, %t2
  %t4 = icmp ugt i64 %t3, 4294967295
  ret i1 %t4
}

; expect: rewritten
define i1 @commuted(i8 %x, i8 %y) {
  %t1 = zext i8 %y to i16
  %t2 = zext i8 %x to i16
  %t3 = add i16 %t1, %t2
  %t4 = icmp ugt i16 %t3, 255
  ret i1 %t4
}

; expect: rewritten
define i1 @more_flags(i8 %x, i8 %y) {
  %t1 = zext i8 %x to i16
  %t2 = zext i8 %y to i16
  %t3 = add nsw i16 %t1, %t2
  %t4 = icmp ugt i16 %t3, 255
  ret i1 %t4
}

; expect: kept. The largest value is no carry.
define i1 @near_miss(i8 %x, i8 %y) {
  %t1 = zext i8 %x to i16
  %t2 = zext i8 %y to i16
  %t3 = add i16 %t1, %t2
  %t4 = icmp ugt i16 %t3, 254
  ret i1 %t4
}
