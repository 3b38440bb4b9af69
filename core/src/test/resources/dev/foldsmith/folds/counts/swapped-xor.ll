; bswap(bswap(x) ^ C) => x ^ bswap(C)

define i16 @src(i16 %x) {
  %t1 = call i16 @llvm.bswap(i16 %x)
  %t2 = xor i16 %t1, 4779
  %t3 = call i16 @llvm.bswap(i16 %t2)
  ret i16 %t3
}

define i16 @tgt(i16 %x) {
  %t1 = xor i16 %x, -21742
  ret i16 %t1
}

; expect: rewritten
define i16 @other_constants(i16 %x) {
  %t1 = call i16 @llvm.bswap(i16 %x)
  %t2 = xor i16 %t1, 300
  %t3 = call i16 @llvm.bswap(i16 %t2)
  ret i16 %t3
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = call i32 @llvm.bswap(i32 %x)
  %t2 = xor i32 %t1, 70001
  %t3 = call i32 @llvm.bswap(i32 %t2)
  ret i32 %t3
}

; expect: kept. Carries cross the bytes the other way.
define i16 @near_miss(i16 %x) {
  %t1 = call i16 @llvm.bswap(i16 %x)
  %t2 = add i16 %t1, 4779
  %t3 = call i16 @llvm.bswap(i16 %t2)
  ret i16 %t3
}
