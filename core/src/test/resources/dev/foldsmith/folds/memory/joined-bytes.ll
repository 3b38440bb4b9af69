; two adjacent loads, joined low to high => one wide load

define i16 @src(ptr %p) {
  %t1 = load i8, ptr %p, align 1
  %t2 = zext i8 %t1 to i16
  %t3 = getelementptr i8, ptr %p, i64 1
  %t4 = load i8, ptr %t3, align 1
  %t5 = zext i8 %t4 to i16
  %t6 = shl i16 %t5, 8
  %t7 = or i16 %t2, %t6
  ret i16 %t7
}

define i16 @tgt(ptr %p) {
  %t1 = load i16, ptr %p, align 1
  ret i16 %t1
}

; expect: rewritten
; gap: the offset and the shift do not follow the width
define i32 @other_type(ptr %p) {
  %t1 = load i16, ptr %p, align 1
  %t2 = zext i16 %t1 to i32
  %t3 = getelementptr i8, ptr %p, i64 2
  %t4 = load i16, ptr %t3, align 1
  %t5 = zext i16 %t4 to i32
  %t6 = shl i32 %t5, 16
  %t7 = or i32 %t2, %t6
  ret i32 %t7
}

; expect: rewritten
; gap: the offset and the shift do not follow the width
define i64 @other_type_2(ptr %p) {
  %t1 = load i32, ptr %p, align 1
  %t2 = zext i32 %t1 to i64
  %t3 = getelementptr i8, ptr %p, i64 4
  %t4 = load i32, ptr %t3, align 1
  %t5 = zext i32 %t4 to i64
  %t6 = shl i64 %t5, 32
  %t7 = or i64 %t2, %t6
  ret i64 %t7
}

; expect: rewritten
define i16 @commuted(ptr %p) {
  %t1 = getelementptr i8, ptr %p, i64 1
  %t2 = load i8, ptr %t1, align 1
  %t3 = zext i8 %t2 to i16
  %t4 = shl i16 %t3, 8
  %t5 = load i8, ptr %p, align 1
  %t6 = zext i8 %t5 to i16
  %t7 = or i16 %t4, %t6
  ret i16 %t7
}

; expect: rewritten
define i16 @more_flags(ptr %p) {
  %t1 = load i8, ptr %p, align 1
  %t2 = zext i8 %t1 to i16
  %t3 = getelementptr i8, ptr %p, i64 1
  %t4 = load i8, ptr %t3, align 1
  %t5 = zext i8 %t4 to i16
  %t6 = shl nuw i16 %t5, 8
  %t7 = or i16 %t2, %t6
  ret i16 %t7
}

; expect: kept. A byte lies between them.
define i16 @near_miss(ptr %p) {
  %t1 = load i8, ptr %p, align 1
  %t2 = zext i8 %t1 to i16
  %t3 = getelementptr i8, ptr %p, i64 2
  %t4 = load i8, ptr %t3, align 1
  %t5 = zext i8 %t4 to i16
  %t6 = shl i16 %t5, 8
  %t7 = or i16 %t2, %t6
  ret i16 %t7
}
