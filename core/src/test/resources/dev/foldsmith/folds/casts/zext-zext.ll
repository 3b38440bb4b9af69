; zext(zext(x)) => zext(x)

define i64 @src(i8 %x) {
  %t1 = zext i8 %x to i16
  %t2 = zext i16 %t1 to i64
  ret i64 %t2
}

define i64 @tgt(i8 %x) {
  %t1 = zext i8 %x to i64
  ret i64 %t1
}

; expect: rewritten
define i64 @other_type(i8 %x) {
  %t1 = zext i8 %x to i32
  %t2 = zext i32 %t1 to i64
  ret i64 %t2
}

; expect: rewritten
define i64 @other_type_2(i1 %x) {
  %t1 = zext i1 %x to i8
  %t2 = zext i8 %t1 to i64
  ret i64 %t2
}

; expect: kept. The first copies the sign.
define i64 @near_miss(i8 %x) {
  %t1 = sext i8 %x to i16
  %t2 = zext i16 %t1 to i64
  ret i64 %t2
}
