; (x >>u C1) /u C2 => x /u (C2 << C1)

define i8 @src(i8 %x) {
  %t1 = lshr i8 %x, 2
  %t2 = udiv i8 %t1, 11
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = udiv i8 %x, 44
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = lshr i8 %x, 3
  %t2 = udiv i8 %t1, 5
  ret i8 %t2
}

; expect: rewritten
define i16 @other_type(i16 %x) {
  %t1 = lshr i16 %x, 6
  %t2 = udiv i16 %t1, 77
  ret i16 %t2
}

; expect: kept. The divisor wraps.
define i8 @near_miss(i8 %x) {
  %t1 = lshr i8 %x, 4
  %t2 = udiv i8 %t1, 19
  ret i8 %t2
}
