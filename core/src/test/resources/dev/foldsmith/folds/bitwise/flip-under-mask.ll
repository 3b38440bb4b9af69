; ((x & C) ^ C) & x => 0

define i8 @src(i8 %x) {
  %t1 = and i8 %x, 27
  %t2 = xor i8 %t1, 27
  %t3 = and i8 %t2, %x
  ret i8 %t3
}

define i8 @tgt(i8 %x) {
  ret i8 0
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = and i8 %x, -32
  %t2 = xor i8 %t1, -32
  %t3 = and i8 %t2, %x
  ret i8 %t3
}

; expect: rewritten
define i16 @other_type(i16 %x) {
  %t1 = and i16 %x, 777
  %t2 = xor i16 %t1, 777
  %t3 = and i16 %t2, %x
  ret i16 %t3
}

; expect: rewritten
define i8 @commuted(i8 %x) {
  %t1 = and i8 %x, 27
  %t2 = xor i8 %t1, 27
  %t3 = and i8 %x, %t2
  ret i8 %t3
}

; expect: kept. A bit outside the mask is set.
define i8 @near_miss(i8 %x) {
  %t1 = and i8 %x, 27
  %t2 = xor i8 %t1, 31
  %t3 = and i8 %t2, %x
  ret i8 %t3
}
