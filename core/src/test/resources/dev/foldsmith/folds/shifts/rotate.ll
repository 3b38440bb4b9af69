; (x << C) | (x >>u (W - C)) => rotl(x, C)

define i8 @src(i8 %x) {
  %t1 = shl i8 %x, 3
  %t2 = lshr i8 %x, 5
  %t3 = or i8 %t1, %t2
  ret i8 %t3
}

define i8 @tgt(i8 %x) {
  %t1 = call i8 @llvm.fshl(i8 %x, i8 %x, i8 3)
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = shl i8 %x, 6
  %t2 = lshr i8 %x, 2
  %t3 = or i8 %t1, %t2
  ret i8 %t3
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = shl i32 %x, 13
  %t2 = lshr i32 %x, 19
  %t3 = or i32 %t1, %t2
  ret i32 %t3
}

; expect: rewritten
define i8 @commuted(i8 %x) {
  %t1 = lshr i8 %x, 5
  %t2 = shl i8 %x, 3
  %t3 = or i8 %t1, %t2
  ret i8 %t3
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
  %t1 = shl nuw i8 %x, 3
  %t2 = lshr i8 %x, 5
  %t3 = or i8 %t1, %t2
  ret i8 %t3
}

; expect: kept. The amounts do not add up to the width.
define i8 @near_miss(i8 %x) {
  %t1 = shl i8 %x, 3
  %t2 = lshr i8 %x, 4
  %t3 = or i8 %t1, %t2
  ret i8 %t3
}
