; trunc(load(p)) => a narrow load

define i8 @src(ptr %p) {
  %t1 = load i32, ptr %p, align 1
  %t2 = trunc i32 %t1 to i8
  ret i8 %t2
}

define i8 @tgt(ptr %p) {
  %t1 = load i8, ptr %p, align 1
  ret i8 %t1
}

; expect: rewritten
define i16 @other_type(ptr %p) {
  %t1 = load i64, ptr %p, align 1
  %t2 = trunc i64 %t1 to i16
  ret i16 %t2
}

; expect: rewritten
define i16 @other_type_2(ptr %p) {
  %t1 = load i32, ptr %p, align 1
  %t2 = trunc i32 %t1 to i16
  ret i16 %t2
}

; expect: kept. The second byte.
define i8 @near_miss(ptr %p) {
  %t1 = load i32, ptr %p, align 1
  %t2 = lshr i32 %t1, 8
  %t3 = trunc i32 %t2 to i8
  ret i8 %t3
}
