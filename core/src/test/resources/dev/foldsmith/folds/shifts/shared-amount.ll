; (x << z) ^ (y << z) => (x ^ y) << z

define i8 @src(i8 %x, i8 %y, i8 %z) {
  %t1 = shl i8 %x, %z
  %t2 = shl i8 %y, %z
  %t3 = xor i8 %t1, %t2
  ret i8 %t3
}

define i8 @tgt(i8 %x, i8 %y, i8 %z) {
  %t1 = xor i8 %x, %y
  %t2 = shl i8 %t1, %z
  ret i8 %t2
}

; expect: rewritten
define i32 @other_type(i32 %x, i32 %y, i32 %z) {
  %t1 = shl i32 %x, %z
  %t2 = shl i32 %y, %z
  %t3 = xor i32 %t1, %t2
  ret i32 %t3
}

; expect: rewritten
define i6 @other_type_2(i6 %x, i6 %y, i6 %z) {
  %t1 = shl i6 %x, %z
  %t2 = shl i6 %y, %z
  %t3 = xor i6 %t1, %t2
  ret i6 %t3
}

; expect: rewritten
define i8 @commuted(i8 %x, i8 %y, i8 %z) {
  %t1 = shl i8 %y, %z
  %t2 = shl i8 %x, %z
  %t3 = xor i8 %t1, %t2
  ret i8 %t3
}

; expect: rewritten
define i8 @more_flags(i8 %x, i8 %y, i8 %z) {
  %t1 = shl i8 %x, %z
  %t2 = shl nuw i8 %y, %z
  %t3 = xor i8 %t1, %t2
  ret i8 %t3
}

; expect: kept. The directions differ.
define i8 @near_miss(i8 %x, i8 %y, i8 %z) {
  %t1 = shl i8 %x, %z
  %t2 = lshr i8 %y, %z
  %t3 = xor i8 %t1, %t2
  ret i8 %t3
}
