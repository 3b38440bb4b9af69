; (x << C) >>u C => x & (-1 >>u C)

define i8 @src(i8 %x) {
  %t1 = shl i8 %x, 3
  %t2 = lshr i8 %t1, 3
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = and i8 %x, 31
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = shl i8 %x, 6
  %t2 = lshr i8 %t1, 6
  ret i8 %t2
}

; expect: rewritten
define i64 @other_type(i64 %x) {
  %t1 = shl i64 %x, 20
  %t2 = lshr i64 %t1, 20
  ret i64 %t2
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
  %t1 = shl nuw i8 %x, 3
  %t2 = lshr i8 %t1, 3
  ret i8 %t2
}

; expect: kept. The sign is copied.
define i8 @near_miss(i8 %x) {
  %t1 = shl i8 %x, 3
  %t2 = ashr i8 %t1, 3
  ret i8 %t2
}
