; (x & y) + (x | y) => x + y

define i8 @src(i8 %x, i8 %y) {
  %t1 = and i8 %x, %y
  %t2 = or i8 %x, %y
  %t3 = add i8 %t1, %t2
  ret i8 %t3
}

define i8 @tgt(i8 %x, i8 %y) {
  %t1 = add i8 %x, %y
  ret i8 %t1
}

; expect: rewritten
define i64 @other_type(i64 %x, i64 %y) {
  %t1 = and i64 %x, %y
  %t2 = or i64 %x, %y
  %t3 = add i64 %t1, %t2
  ret i64 %t3
}

; expect: rewritten
define <4 x i8> @other_lanes(<4 x i8> %x, <4 x i8> %y) {
  %t1 = and <4 x i8> %x, %y
  %t2 = or <4 x i8> %x, %y
  %t3 = add <4 x i8> %t1, %t2
  ret <4 x i8> %t3
}

; expect: rewritten
define i8 @commuted(i8 %x, i8 %y) {
  %t1 = or i8 %y, %x
  %t2 = and i8 %y, %x
  %t3 = add i8 %t1, %t2
  ret i8 %t3
}

; expect: rewritten
define i8 @more_flags(i8 %x, i8 %y) {
  %t1 = and i8 %x, %y
  %t2 = or i8 %x, %y
  %t3 = add nsw i8 %t1, %t2
  ret i8 %t3
}

; expect: kept. That is x | y.
define i8 @near_miss(i8 %x, i8 %y) {
  %t1 = and i8 %x, %y
  %t2 = xor i8 %x, %y
  %t3 = add i8 %t1, %t2
  ret i8 %t3
}
