; (x << C1) << C2 => x << (C1 + C2)

define i8 @src(i8 %x) {
  %t1 = shl i8 %x, 2
  %t2 = shl i8 %t1, 3
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = shl i8 %x, 5
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = shl i8 %x, 1
  %t2 = shl i8 %t1, 6
  ret i8 %t2
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = shl i32 %x, 11
  %t2 = shl i32 %t1, 17
  ret i32 %t2
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
  %t1 = shl i8 %x, 2
  %t2 = shl nuw i8 %t1, 3
  ret i8 %t2
}

; expect: kept. The directions differ.
define i8 @near_miss(i8 %x) {
  %t1 = lshr i8 %x, 2
  %t2 = shl i8 %t1, 3
  ret i8 %t2
}
