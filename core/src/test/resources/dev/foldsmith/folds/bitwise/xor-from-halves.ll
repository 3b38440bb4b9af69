; (x & ~y) | (~x & y) => x ^ y

define i8 @src(i8 %x, i8 %y) {
  %t1 = xor i8 %y, -1
  %t2 = and i8 %x, %t1
  %t3 = xor i8 %x, -1
  %t4 = and i8 %t3, %y
  %t5 = or i8 %t2, %t4
  ret i8 %t5
}

define i8 @tgt(i8 %x, i8 %y) {
  %t1 = xor i8 %x, %y
  ret i8 %t1
}

; expect: rewritten
define i64 @other_type(i64 %x, i64 %y) {
  %t1 = xor i64 %y, -1
  %t2 = and i64 %x, %t1
  %t3 = xor i64 %x, -1
  %t4 = and i64 %t3, %y
  %t5 = or i64 %t2, %t4
  ret i64 %t5
}

; expect: rewritten
define i3 @other_type_2(i3 %x, i3 %y) {
  %t1 = xor i3 %y, -1
  %t2 = and i3 %x, %t1
  %t3 = xor i3 %x, -1
  %t4 = and i3 %t3, %y
  %t5 = or i3 %t2, %t4
  ret i3 %t5
}

; expect: rewritten
define i8 @commuted(i8 %x, i8 %y) {
  %t1 = xor i8 %x, -1
  %t2 = and i8 %y, %t1
  %t3 = xor i8 %y, -1
  %t4 = and i8 %t3, %x
  %t5 = or i8 %t2, %t4
  ret i8 %t5
}

; expect: kept. That is x.
define i8 @near_miss(i8 %x, i8 %y) {
  %t1 = xor i8 %y, -1
  %t2 = and i8 %x, %t1
  %t3 = and i8 %x, %y
  %t4 = or i8 %t2, %t3
  ret i8 %t4
}
