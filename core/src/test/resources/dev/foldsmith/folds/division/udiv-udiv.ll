; (x /u C1) /u C2 => x /u (C1 * C2)

define i8 @src(i8 %x) {
  %t1 = udiv i8 %x, 3
  %t2 = udiv i8 %t1, 5
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = udiv i8 %x, 15
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = udiv i8 %x, 5
  %t2 = udiv i8 %t1, 9
  ret i8 %t2
}

; expect: rewritten
define i16 @other_type(i16 %x) {
  %t1 = udiv i16 %x, 100
  %t2 = udiv i16 %t1, 11
  ret i16 %t2
}

; expect: kept. The product wraps.
define i8 @near_miss(i8 %x) {
  %t1 = udiv i8 %x, 19
  %t2 = udiv i8 %t1, 15
  ret i8 %t2
}
