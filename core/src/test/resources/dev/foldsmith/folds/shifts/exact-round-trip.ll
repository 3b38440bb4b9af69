; (x >>s[exact] y) << y => x

define i8 @src(i8 %x, i8 %y) {
  %t1 = ashr exact i8 %x, %y
  %t2 = shl i8 %t1, %y
  ret i8 %t2
}

define i8 @tgt(i8 %x, i8 %y) {
  ret i8 %x
}

; expect: rewritten
define i32 @other_type(i32 %x, i32 %y) {
  %t1 = ashr exact i32 %x, %y
  %t2 = shl i32 %t1, %y
  ret i32 %t2
}

; expect: rewritten
define i12 @other_type_2(i12 %x, i12 %y) {
  %t1 = ashr exact i12 %x, %y
  %t2 = shl i12 %t1, %y
  ret i12 %t2
}

; expect: rewritten
define i8 @more_flags(i8 %x, i8 %y) {
  %t1 = ashr exact i8 %x, %y
  %t2 = shl nuw i8 %t1, %y
  ret i8 %t2
}

; expect: kept. Without exact, low bits are lost.
define i8 @near_miss(i8 %x, i8 %y) {
  %t1 = ashr i8 %x, %y
  %t2 = shl i8 %t1, %y
  ret i8 %t2
}
