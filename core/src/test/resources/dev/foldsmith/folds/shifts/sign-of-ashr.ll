; (x >>s C) >>u (W - 1) => x >>u (W - 1)

define i8 @src(i8 %x) {
  %t1 = ashr i8 %x, 3
  %t2 = lshr i8 %t1, 7
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = lshr i8 %x, 7
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = ashr i8 %x, 5
  %t2 = lshr i8 %t1, 7
  ret i8 %t2
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = ashr i32 %x, 3
  %t2 = lshr i32 %t1, 31
  ret i32 %t2
}

; expect: kept. The second bit is a copy of the sign.
define i8 @near_miss(i8 %x) {
  %t1 = ashr i8 %x, 3
  %t2 = lshr i8 %t1, 6
  ret i8 %t2
}
