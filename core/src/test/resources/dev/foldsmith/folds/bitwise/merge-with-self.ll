; ((x ^ y) & C) ^ y, masked by part of C, reads only x

define i8 @src(i8 %x, i8 %y) {
  %t1 = xor i8 %x, %y
  %t2 = and i8 %t1, 60
  %t3 = xor i8 %t2, %y
  %t4 = and i8 %t3, 20
  ret i8 %t4
}

define i8 @tgt(i8 %x, i8 %y) {
  %t1 = and i8 %x, 20
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x, i8 %y) {
  %t1 = xor i8 %x, %y
  %t2 = and i8 %t1, 15
  %t3 = xor i8 %t2, %y
  %t4 = and i8 %t3, 6
  ret i8 %t4
}

; expect: rewritten
define i32 @other_type(i32 %x, i32 %y) {
  %t1 = xor i32 %x, %y
  %t2 = and i32 %t1, 65535
  %t3 = xor i32 %t2, %y
  %t4 = and i32 %t3, 4080
  ret i32 %t4
}

; expect: rewritten
define i8 @commuted(i8 %x, i8 %y) {
  %t1 = xor i8 %y, %x
  %t2 = and i8 %t1, 60
  %t3 = xor i8 %y, %t2
  %t4 = and i8 %t3, 20
  ret i8 %t4
}

; expect: kept. One bit comes from y.
define i8 @near_miss(i8 %x, i8 %y) {
  %t1 = xor i8 %x, %y
  %t2 = and i8 %t1, 60
  %t3 = xor i8 %t2, %y
  %t4 = and i8 %t3, 21
  ret i8 %t4
}
