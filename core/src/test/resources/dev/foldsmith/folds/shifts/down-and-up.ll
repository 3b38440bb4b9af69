; (x >>u C) << C => x & (-1 << C)

define i8 @src(i8 %x) {
  %t1 = lshr i8 %x, 2
  %t2 = shl i8 %t1, 2
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = and i8 %x, -4
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = lshr i8 %x, 5
  %t2 = shl i8 %t1, 5
  ret i8 %t2
}

; expect: rewritten
define i16 @other_type(i16 %x) {
  %t1 = lshr i16 %x, 11
  %t2 = shl i16 %t1, 11
  ret i16 %t2
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
  %t1 = lshr i8 %x, 2
  %t2 = shl nuw i8 %t1, 2
  ret i8 %t2
}

; expect: kept. The bits move.
define i8 @near_miss(i8 %x) {
  %t1 = lshr i8 %x, 2
  %t2 = shl i8 %t1, 3
  ret i8 %t2
}
