; zext(trunc(x)) => x & mask

define i32 @src(i32 %u) {
  %t1 = trunc i32 %u to i8
  %t2 = zext i8 %t1 to i32
  ret i32 %t2
}

define i32 @tgt(i32 %u) {
  %t1 = and i32 %u, 255
  ret i32 %t1
}

; expect: rewritten
define i64 @other_type(i64 %u) {
  %t1 = trunc i64 %u to i16
  %t2 = zext i16 %t1 to i64
  ret i64 %t2
}

; expect: rewritten
define i8 @other_type_2(i8 %u) {
  %t1 = trunc i8 %u to i3
  %t2 = zext i3 %t1 to i8
  ret i8 %t2
}

; expect: kept. The sign is copied.
define i32 @near_miss(i32 %u) {
  %t1 = trunc i32 %u to i8
  %t2 = sext i8 %t1 to i32
  ret i32 %t2
}
