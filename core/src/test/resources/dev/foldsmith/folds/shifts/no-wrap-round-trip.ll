; (x <<[nuw] C1) >>u C2 => x << (C1 - C2)

define i8 @src(i8 %x) {
  %t1 = shl nuw i8 %x, 5
  %t2 = lshr i8 %t1, 2
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = shl i8 %x, 3
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = shl nuw i8 %x, 4
  %t2 = lshr i8 %t1, 3
  ret i8 %t2
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = shl nuw i32 %x, 20
  %t2 = lshr i32 %t1, 7
  ret i32 %t2
}

; expect: kept. Without nuw, high bits are lost.
define i8 @near_miss(i8 %x) {
  %t1 = shl i8 %x, 5
  %t2 = lshr i8 %t1, 2
  ret i8 %t2
}
