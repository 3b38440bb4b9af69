; ctpop(x & 2^k) << k => x & 2^k

define i8 @src(i8 %x) {
  %t1 = and i8 %x, 16
  %t2 = call i8 @llvm.ctpop(i8 %t1)
  %t3 = shl i8 %t2, 4
  ret i8 %t3
}

define i8 @tgt(i8 %x) {
  %t1 = and i8 %x, 16
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = and i8 %x, 4
  %t2 = call i8 @llvm.ctpop(i8 %t1)
  %t3 = shl i8 %t2, 2
  ret i8 %t3
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = and i32 %x, 8192
  %t2 = call i32 @llvm.ctpop(i32 %t1)
  %t3 = shl i32 %t2, 13
  ret i32 %t3
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
  %t1 = and i8 %x, 16
  %t2 = call i8 @llvm.ctpop(i8 %t1)
  %t3 = shl nuw i8 %t2, 4
  ret i8 %t3
}

; expect: kept. Two bits.
define i8 @near_miss(i8 %x) {
  %t1 = and i8 %x, 24
  %t2 = call i8 @llvm.ctpop(i8 %t1)
  %t3 = shl i8 %t2, 4
  ret i8 %t3
}
