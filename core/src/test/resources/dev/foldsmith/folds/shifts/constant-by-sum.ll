; C1 << (x +[nuw] C2) => (C1 << C2) << x

define i8 @src(i8 %x) {
  %t1 = add nuw i8 %x, 2
  %t2 = shl i8 5, %t1
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = shl i8 20, %x
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = add nuw i8 %x, 4
  %t2 = shl i8 3, %t1
  ret i8 %t2
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = add nuw i32 %x, 2
  %t2 = shl i32 77, %t1
  ret i32 %t2
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
  %t1 = add nuw i8 %x, 2
  %t2 = shl nuw i8 5, %t1
  ret i8 %t2
}

; expect: kept. The sum may wrap to a small amount.
define i8 @near_miss(i8 %x) {
  %t1 = add i8 %x, 2
  %t2 = shl i8 5, %t1
  ret i8 %t2
}
