; a value that passes through a stack slot => the value

define i8 @src(i8 %x, i8 %y) {
  %t1 = alloca i8
  store i8 %x, ptr %t1, align 1
  %t2 = load i8, ptr %t1, align 1
  %t3 = add i8 %t2, %y
  ret i8 %t3
}

define i8 @tgt(i8 %x, i8 %y) {
  %t1 = add i8 %x, %y
  ret i8 %t1
}

; expect: rewritten
; gap: the slot's size does not follow the width
define i32 @other_type(i32 %x, i32 %y) {
  %t1 = alloca i32
  store i32 %x, ptr %t1, align 1
  %t2 = load i32, ptr %t1, align 1
  %t3 = add i32 %t2, %y
  ret i32 %t3
}

; expect: rewritten
; gap: the slot's size does not follow the width
define i64 @other_type_2(i64 %x, i64 %y) {
  %t1 = alloca i64
  store i64 %x, ptr %t1, align 1
  %t2 = load i64, ptr %t1, align 1
  %t3 = add i64 %t2, %y
  ret i64 %t3
}

; expect: rewritten
define i8 @commuted(i8 %x, i8 %y) {
  %t1 = alloca i8
  store i8 %x, ptr %t1, align 1
  %t2 = load i8, ptr %t1, align 1
  %t3 = add i8 %y, %t2
  ret i8 %t3
}

; expect: rewritten
define i8 @more_flags(i8 %x, i8 %y) {
  %t1 = alloca i8
  store i8 %x, ptr %t1, align 1
  %t2 = load i8, ptr %t1, align 1
  %t3 = add nsw i8 %t2, %y
  ret i8 %t3
}

; expect: kept. The second store may hit the slot.
define i8 @near_miss(i8 %x, i8 %y, i8 %z, i64 %i) {
  %t1 = alloca i8
  store i8 %x, ptr %t1, align 1
  %t2 = getelementptr i8, ptr %t1, i64 %i
  store i8 %z, ptr %t2, align 1
  %t3 = load i8, ptr %t1, align 1
  %t4 = add i8 %t3, %y
  ret i8 %t4
}
