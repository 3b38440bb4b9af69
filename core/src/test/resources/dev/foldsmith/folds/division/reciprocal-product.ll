; trunc((zext(x) * M) >>u S) => x /u C, where M is 2^S / C, rounded up, and close enough

define i8 @src(i8 %x) {
  %t1 = zext i8 %x to i16
  %t2 = mul i16 %t1, 171
  %t3 = lshr i16 %t2, 9
  %t4 = trunc i16 %t3 to i8
  ret i8 %t4
}

define i8 @tgt(i8 %x) {
  %t1 = udiv i8 %x, 3
  ret i8 %t1
}

; expect: rewritten
; gap: the precondition fits few factors and widths
define i8 @other_constants(i8 %x) {
  %t1 = zext i8 %x to i16
  %t2 = mul i16 %t1, 205
  %t3 = lshr i16 %t2, 10
  %t4 = trunc i16 %t3 to i8
  ret i8 %t4
}

; expect: rewritten
; gap: the precondition fits few factors and widths
define i8 @other_type(i8 %x) {
  %t1 = zext i8 %x to i32
  %t2 = mul i32 %t1, 171
  %t3 = lshr i32 %t2, 9
  %t4 = trunc i32 %t3 to i8
  ret i8 %t4
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
  %t1 = zext i8 %x to i16
  %t2 = mul nsw i16 %t1, 171
  %t3 = lshr i16 %t2, 9
  %t4 = trunc i16 %t3 to i8
  ret i8 %t4
}

; expect: kept. The factor is rounded down.
define i8 @near_miss(i8 %x) {
  %t1 = zext i8 %x to i16
  %t2 = mul i16 %t1, 170
  %t3 = lshr i16 %t2, 9
  %t4 = trunc i16 %t3 to i8
  ret i8 %t4
}
