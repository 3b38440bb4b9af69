; a load after a store to its address => the stored value

define i8 @src(ptr %p, i8 %x) {
  store i8 %x, ptr %p, align 1
  %t1 = load i8, ptr %p, align 1
  ret i8 %t1
}

define i8 @tgt(ptr %p, i8 %x) {
  store i8 %x, ptr %p, align 1
  ret i8 %x
}

; expect: rewritten
define i64 @other_type(ptr %p, i64 %x) {
  store i64 %x, ptr %p, align 1
  %t1 = load i64, ptr %p, align 1
  ret i64 %t1
}

; expect: rewritten
define i32 @other_type_2(ptr %p, i32 %x) {
  store i32 %x, ptr %p, align 1
  %t1 = load i32, ptr %p, align 1
  ret i32 %t1
}

; expect: kept. The second store may alias.
define i8 @near_miss(ptr %p, ptr %q, i8 %x, i8 %y) {
  store i8 %x, ptr %p, align 1
  store i8 %y, ptr %q, align 1
  %t1 = load i8, ptr %p, align 1
  ret i8 %t1
}
