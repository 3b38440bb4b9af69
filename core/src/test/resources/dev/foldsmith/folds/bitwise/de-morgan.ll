; ~(~x & ~y) => x | y

define i8 @src(i8 %x, i8 %y) {
  %t1 = xor i8 %x, -1
  %t2 = xor i8 %y, -1
  %t3 = and i8 %t1, %t2
  %t4 = xor i8 %t3, -1
  ret i8 %t4
}

define i8 @tgt(i8 %x, i8 %y) {
  %t1 = or i8 %x, %y
  ret i8 %t1
}

; expect: rewritten
define i32 @other_type(i32 %x, i32 %y) {
  %t1 = xor i32 %x, -1
  %t2 = xor i32 %y, -1
  %t3 = and i32 %t1, %t2
  %t4 = xor i32 %t3, -1
  ret i32 %t4
}

; expect: rewritten
define <4 x i8> @other_lanes(<4 x i8> %x, <4 x i8> %y) {
  %t1 = xor <4 x i8> %x, splat (i8 -1)
  %t2 = xor <4 x i8> %y, splat (i8 -1)
  %t3 = and <4 x i8> %t1, %t2
  %t4 = xor <4 x i8> %t3, splat (i8 -1)
  ret <4 x i8> %t4
}

; expect: rewritten
define i8 @commuted(i8 %x, i8 %y) {
  %t1 = xor i8 %y, -1
  %t2 = xor i8 %x, -1
  %t3 = and i8 %t1, %t2
  %t4 = xor i8 %t3, -1
  ret i8 %t4
}

; expect: kept. y is not inverted.
define i8 @near_miss(i8 %x, i8 %y) {
  %t1 = xor i8 %x, -1
  %t2 = and i8 %t1, %y
  %t3 = xor i8 %t2, -1
  ret i8 %t3
}
