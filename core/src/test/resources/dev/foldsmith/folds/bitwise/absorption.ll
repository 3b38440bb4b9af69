; x & (x | y) => x

define i8 @src(i8 %x, i8 %y) {
  %t1 = or i8 %x, %y
  %t2 = and i8 %x, %t1
  ret i8 %t2
}

define i8 @tgt(i8 %x, i8 %y) {
  ret i8 %x
}

; expect: rewritten
define i32 @other_type(i32 %x, i32 %y) {
  %t1 = or i32 %x, %y
  %t2 = and i32 %x, %t1
  ret i32 %t2
}

; expect: rewritten
define <2 x i8> @other_lanes(<2 x i8> %x, <2 x i8> %y) {
  %t1 = or <2 x i8> %x, %y
  %t2 = and <2 x i8> %x, %t1
  ret <2 x i8> %t2
}

; expect: rewritten
define i8 @commuted(i8 %x, i8 %y) {
  %t1 = or i8 %y, %x
  %t2 = and i8 %t1, %x
  ret i8 %t2
}

; expect: kept. That is x & ~y.
define i8 @near_miss(i8 %x, i8 %y) {
  %t1 = xor i8 %x, %y
  %t2 = and i8 %x, %t1
  ret i8 %t2
}
