; sext(x) & mask => zext(x)

define i32 @src(i8 %x) {
  %t1 = sext i8 %x to i32
  %t2 = and i32 %t1, 255
  ret i32 %t2
}

define i32 @tgt(i8 %x) {
  %t1 = zext i8 %x to i32
  ret i32 %t1
}

; expect: rewritten
define i32 @other_type(i16 %x) {
  %t1 = sext i16 %x to i32
  %t2 = and i32 %t1, 65535
  ret i32 %t2
}

; expect: rewritten
define i64 @other_type_2(i32 %x) {
  %t1 = sext i32 %x to i64
  %t2 = and i64 %t1, 4294967295
  ret i64 %t2
}

; expect: kept. One copy of the sign is kept.
define i32 @near_miss(i8 %x) {
  %t1 = sext i8 %x to i32
  %t2 = and i32 %t1, 511
  ret i32 %t2
}
