; (x %u (1 << y)) >>u y => 0

define i8 @src(i8 %x, i8 %y) {
  %t1 = shl i8 1, %y
  %t2 = urem i8 %x, %t1
  %t3 = lshr i8 %t2, %y
  ret i8 %t3
}

define i8 @tgt(i8 %x, i8 %y) {
  ret i8 0
}

; expect: rewritten
define i16 @other_type(i16 %x, i16 %y) {
  %t1 = shl i16 1, %y
  %t2 = urem i16 %x, %t1
  %t3 = lshr i16 %t2, %y
  ret i16 %t3
}

; expect: rewritten
define i5 @other_type_2(i5 %x, i5 %y) {
  %t1 = shl i5 1, %y
  %t2 = urem i5 %x, %t1
  %t3 = lshr i5 %t2, %y
  ret i5 %t3
}

; expect: rewritten
define i8 @more_flags(i8 %x, i8 %y) {
  %t1 = shl nuw i8 1, %y
  %t2 = urem i8 %x, %t1
  %t3 = lshr i8 %t2, %y
  ret i8 %t3
}

; expect: kept. No power of two.
define i8 @near_miss(i8 %x, i8 %y) {
  %t1 = shl i8 3, %y
  %t2 = urem i8 %x, %t1
  %t3 = lshr i8 %t2, %y
  ret i8 %t3
}
