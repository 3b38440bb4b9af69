; (x << 8) | (x >>u 8) at two bytes, swapped again => x

; gap: the rule is the instance itself
define i16 @src(i16 %x) {
  %t1 = shl i16 %x, 8
  %t2 = lshr i16 %x, 8
  %t3 = or i16 %t1, %t2
  %t4 = call i16 @llvm.bswap(i16 %t3)
  ret i16 %t4
}

define i16 @tgt(i16 %x) {
  ret i16 %x
}

; expect: rewritten
define <2 x i16> @other_lanes(<2 x i16> %x) {
  %t1 = shl <2 x i16> %x, splat (i16 8)
  %t2 = lshr <2 x i16> %x, splat (i16 8)
  %t3 = or <2 x i16> %t1, %t2
  %t4 = call <2 x i16> @llvm.bswap(<2 x i16> %t3)
  ret <2 x i16> %t4
}

; expect: rewritten
define i16 @commuted(i16 %x) {
  %t1 = lshr i16 %x, 8
  %t2 = shl i16 %x, 8
  %t3 = or i16 %t1, %t2
  %t4 = call i16 @llvm.bswap(i16 %t3)
  ret i16 %t4
}

; expect: rewritten
define i16 @more_flags(i16 %x) {
  %t1 = shl nuw i16 %x, 8
  %t2 = lshr i16 %x, 8
  %t3 = or i16 %t1, %t2
  %t4 = call i16 @llvm.bswap(i16 %t3)
  ret i16 %t4
}

; expect: kept. Halves are no bytes.
define i32 @near_miss(i32 %x) {
  %t1 = shl i32 %x, 16
  %t2 = lshr i32 %x, 16
  %t3 = or i32 %t1, %t2
  %t4 = call i32 @llvm.bswap(i32 %t3)
  ret i32 %t4
}
