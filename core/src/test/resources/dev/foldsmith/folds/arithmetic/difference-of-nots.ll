; ~x - ~y => y - x

define i8 @src(i8 %x, i8 %y) {
  %t1 = xor i8 %x, -1
  %t2 = xor i8 %y, -1
  %t3 = sub i8 %t1, %t2
  ret i8 %t3
}

define i8 @tgt(i8 %x, i8 %y) {
  %t1 = sub i8 %y, %x
  ret i8 %t1
}

; expect: rewritten
define i64 @other_type(i64 %x, i64 %y) {
  %t1 = xor i64 %x, -1
  %t2 = xor i64 %y, -1
  %t3 = sub i64 %t1, %t2
  ret i64 %t3
}

; expect: rewritten
define <2 x i8> @other_lanes(<2 x i8> %x, <2 x i8> %y) {
  %t1 = xor <2 x i8> %x, splat (i8 -1)
  %t2 = xor <2 x i8> %y, splat (i8 -1)
  %t3 = sub <2 x i8> %t1, %t2
  ret <2 x i8> %t3
}

; expect: rewritten
define i8 @more_flags(i8 %x, i8 %y) {
  %t1 = xor i8 %x, -1
  %t2 = xor i8 %y, -1
  %t3 = sub nsw i8 %t1, %t2
  ret i8 %t3
}

; expect: kept. Only a full inversion reverses the order.
define i8 @near_miss(i8 %x, i8 %y) {
  %t1 = xor i8 %x, 5
  %t2 = xor i8 %y, 5
  %t3 = sub i8 %t1, %t2
  ret i8 %t3
}
