; store(load(p), p) does nothing

define i8 @src(ptr %p, i8 %x) {
  %t1 = load i8, ptr %p, align 1
  store i8 %t1, ptr %p, align 1
  ret i8 %x
}

define i8 @tgt(ptr %p, i8 %x) {
  ret i8 %x
}

; expect: rewritten
define i32 @other_type(ptr %p, i32 %x) {
  %t1 = load i32, ptr %p, align 1
  store i32 %t1, ptr %p, align 1
  ret i32 %x
}

; expect: rewritten
define i16 @other_type_2(ptr %p, i16 %x) {
  %t1 = load i16, ptr %p, align 1
  store i16 %t1, ptr %p, align 1
  ret i16 %x
}

; expect: kept. A copy to another address.
define i8 @near_miss(ptr %p, ptr %q, i8 %x) {
  %t1 = load i8, ptr %p, align 1
  store i8 %t1, ptr %q, align 1
  ret i8 %x
}
