; ~(x | -x) & x => 0

define i8 @src(i8 %x) {
  %t1 = sub i8 0, %x
  %t2 = or i8 %x, %t1
  %t3 = xor i8 %t2, -1
  %t4 = and i8 %t3, %x
  ret i8 %t4
}

define i8 @tgt(i8 %x) {
  ret i8 0
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = sub i32 0, %x
  %t2 = or i32 %x, %t1
  %t3 = xor i32 %t2, -1
  %t4 = and i32 %t3, %x
  ret i32 %t4
}

; expect: rewritten
define i5 @other_type_2(i5 %x) {
  %t1 = sub i5 0, %x
  %t2 = or i5 %x, %t1
  %t3 = xor i5 %t2, -1
  %t4 = and i5 %t3, %x
  ret i5 %t4
}

; expect: rewritten
define i8 @commuted(i8 %x) {
  %t1 = sub i8 0, %x
  %t2 = or i8 %t1, %x
  %t3 = xor i8 %t2, -1
  %t4 = and i8 %x, %t3
  ret i8 %t4
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
  %t1 = sub nsw i8 0, %x
  %t2 = or i8 %x, %t1
  %t3 = xor i8 %t2, -1
  %t4 = and i8 %t3, %x
  ret i8 %t4
}

; expect: kept. Only the lowest set bit is cleared.
define i8 @near_miss(i8 %x) {
  %t1 = sub i8 0, %x
  %t2 = and i8 %x, %t1
  %t3 = xor i8 %t2, -1
  %t4 = and i8 %t3, %x
  ret i8 %t4
}
