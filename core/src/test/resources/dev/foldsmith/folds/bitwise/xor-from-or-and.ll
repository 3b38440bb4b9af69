; (x | y) ^ (x & y) => x ^ y

define i8 @src(i8 %x, i8 %y) {
  %t1 = or i8 %x, %y
  %t2 = and i8 %x, %y
  %t3 = xor i8 %t1, %t2
  ret i8 %t3
}

define i8 @tgt(i8 %x, i8 %y) {
  %t1 = xor i8 %x, %y
  ret i8 %t1
}

; expect: rewritten
define i16 @other_type(i16 %x, i16 %y) {
  %t1 = or i16 %x, %y
  %t2 = and i16 %x, %y
  %t3 = xor i16 %t1, %t2
  ret i16 %t3
}

; expect: rewritten
define i1 @other_type_2(i1 %x, i1 %y) {
  %t1 = or i1 %x, %y
  %t2 = and i1 %x, %y
  %t3 = xor i1 %t1, %t2
  ret i1 %t3
}

; expect: rewritten
define i8 @commuted(i8 %x, i8 %y) {
  %t1 = and i8 %y, %x
  %t2 = or i8 %y, %x
  %t3 = xor i8 %t1, %t2
  ret i8 %t3
}

; expect: kept. A third value.
define i8 @near_miss(i8 %x, i8 %y, i8 %z) {
  %t1 = or i8 %x, %y
  %t2 = and i8 %x, %z
  %t3 = xor i8 %t1, %t2
  ret i8 %t3
}
