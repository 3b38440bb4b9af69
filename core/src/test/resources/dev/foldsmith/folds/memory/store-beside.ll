; a store at another offset does not change what is loaded

define i16 @src(ptr %p, i16 %x, i16 %y) {
  store i16 %x, ptr %p, align 1
  %t1 = getelementptr i8, ptr %p, i64 6
  store i16 %y, ptr %t1, align 1
  %t2 = load i16, ptr %p, align 1
  ret i16 %t2
}

define i16 @tgt(ptr %p, i16 %x, i16 %y) {
  store i16 %x, ptr %p, align 1
  %t1 = getelementptr i8, ptr %p, i64 6
  store i16 %y, ptr %t1, align 1
  ret i16 %x
}

; expect: rewritten
define i16 @other_constants(ptr %p, i16 %x, i16 %y) {
  store i16 %x, ptr %p, align 1
  %t1 = getelementptr i8, ptr %p, i64 2
  store i16 %y, ptr %t1, align 1
  %t2 = load i16, ptr %p, align 1
  ret i16 %t2
}

; expect: rewritten
; gap: the offset does not follow the width
define i32 @other_type(ptr %p, i32 %x, i32 %y) {
  store i32 %x, ptr %p, align 1
  %t1 = getelementptr i8, ptr %p, i64 8
  store i32 %y, ptr %t1, align 1
  %t2 = load i32, ptr %p, align 1
  ret i32 %t2
}

; expect: rewritten
define i16 @more_flags(ptr %p, i16 %x, i16 %y) {
  store i16 %x, ptr %p, align 1
  %t1 = getelementptr inbounds i8, ptr %p, i64 6
  store i16 %y, ptr %t1, align 1
  %t2 = load i16, ptr %p, align 1
  ret i16 %t2
}

; expect: kept. The stores overlap.
define i16 @near_miss(ptr %p, i16 %x, i16 %y) {
  store i16 %x, ptr %p, align 1
  %t1 = getelementptr i8, ptr %p, i64 1
  store i16 %y, ptr %t1, align 1
  %t2 = load i16, ptr %p, align 1
  ret i16 %t2
}
