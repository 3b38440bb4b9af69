; (x >>u C1) & C2 => x >>u C1, where C2 covers what is left

define i8 @src(i8 %x) {
  %t1 = lshr i8 %x, 5
  %t2 = and i8 %t1, 23
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = lshr i8 %x, 5
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = lshr i8 %x, 4
  %t2 = and i8 %t1, 15
  ret i8 %t2
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = lshr i32 %x, 24
  %t2 = and i32 %t1, 255
  ret i32 %t2
}

; expect: kept. The lowest bit is cleared.
define i8 @near_miss(i8 %x) {
  %t1 = lshr i8 %x, 5
  %t2 = and i8 %t1, 22
  ret i8 %t2
}
