; x /u 2^k => x >>u k

define i8 @src(i8 %x) {
  %t1 = udiv i8 %x, 16
  ret i8 %t1
}

define i8 @tgt(i8 %x) {
  %t1 = lshr i8 %x, 4
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = udiv i8 %x, 4
  ret i8 %t1
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = udiv i32 %x, 1024
  ret i32 %t1
}

; expect: kept. No power of two.
define i8 @near_miss(i8 %x) {
  %t1 = udiv i8 %x, 12
  ret i8 %t1
}
