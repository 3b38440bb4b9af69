; (x & y) ^ (x & z) => x & (y ^ z)

define i8 @src(i8 %x, i8 %y, i8 %z) {
  %t1 = and i8 %x, %y
  %t2 = and i8 %x, %z
  %t3 = xor i8 %t1, %t2
  ret i8 %t3
}

define i8 @tgt(i8 %x, i8 %y, i8 %z) {
  %t1 = xor i8 %y, %z
  %t2 = and i8 %x, %t1
  ret i8 %t2
}

; expect: rewritten
define i32 @other_type(i32 %x, i32 %y, i32 %z) {
  %t1 = and i32 %x, %y
  %t2 = and i32 %x, %z
  %t3 = xor i32 %t1, %t2
  ret i32 %t3
}

; expect: rewritten
define i11 @other_type_2(i11 %x, i11 %y, i11 %z) {
  %t1 = and i11 %x, %y
  %t2 = and i11 %x, %z
  %t3 = xor i11 %t1, %t2
  ret i11 %t3
}

; expect: rewritten
define i8 @commuted(i8 %x, i8 %y, i8 %z) {
  %t1 = and i8 %z, %x
  %t2 = and i8 %y, %x
  %t3 = xor i8 %t1, %t2
  ret i8 %t3
}

; expect: kept. Or does not distribute over xor.
define i8 @near_miss(i8 %x, i8 %y, i8 %z) {
  %t1 = or i8 %x, %y
  %t2 = or i8 %x, %z
  %t3 = xor i8 %t1, %t2
  ret i8 %t3
}
