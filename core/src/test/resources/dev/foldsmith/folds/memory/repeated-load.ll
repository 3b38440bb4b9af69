; load(p) - load(p) => 0

define i8 @src(ptr %p) {
  %t1 = load i8, ptr %p, align 1
  %t2 = load i8, ptr %p, align 1
  %t3 = sub i8 %t1, %t2
  ret i8 %t3
}

define i8 @tgt(ptr %p) {
  ret i8 0
}

; expect: rewritten
define i32 @other_type(ptr %p) {
  %t1 = load i32, ptr %p, align 1
  %t2 = load i32, ptr %p, align 1
  %t3 = sub i32 %t1, %t2
  ret i32 %t3
}

; expect: rewritten
define i64 @other_type_2(ptr %p) {
  %t1 = load i64, ptr %p, align 1
  %t2 = load i64, ptr %p, align 1
  %t3 = sub i64 %t1, %t2
  ret i64 %t3
}

; expect: rewritten
define i8 @more_flags(ptr %p) {
  %t1 = load i8, ptr %p, align 1
  %t2 = load i8, ptr %p, align 1
  %t3 = sub nsw i8 %t1, %t2
  ret i8 %t3
}

; expect: kept. The store may alias.
define i8 @near_miss(ptr %p, ptr %q, i8 %x) {
  %t1 = load i8, ptr %p, align 1
  store i8 %x, ptr %q, align 1
  %t2 = load i8, ptr %p, align 1
  %t3 = sub i8 %t1, %t2
  ret i8 %t3
}
