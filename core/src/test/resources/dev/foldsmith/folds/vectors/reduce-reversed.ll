; reduce.add(reverse(x)) => reduce.add(x)

define i4 @src(<4 x i4> %x) {
  %t1 = shufflevector <4 x i4> %x, <4 x i4> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %t2 = call i4 @llvm.vector.reduce.add(<4 x i4> %t1)
  ret i4 %t2
}

define i4 @tgt(<4 x i4> %x) {
  %t1 = call i4 @llvm.vector.reduce.add(<4 x i4> %x)
  ret i4 %t1
}

; expect: rewritten
define i8 @other_type(<4 x i8> %x) {
  %t1 = shufflevector <4 x i8> %x, <4 x i8> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %t2 = call i8 @llvm.vector.reduce.add(<4 x i8> %t1)
  ret i8 %t2
}

; expect: rewritten
; gap: the mask stays fixed
define i4 @other_constants(<4 x i4> %x) {
  %t1 = shufflevector <4 x i4> %x, <4 x i4> poison, <4 x i32> <i32 1, i32 2, i32 3, i32 0>
  %t2 = call i4 @llvm.vector.reduce.add(<4 x i4> %t1)
  ret i4 %t2
}

; expect: kept. One lane counts twice.
define i4 @near_miss(<4 x i4> %x) {
  %t1 = shufflevector <4 x i4> %x, <4 x i4> poison, <4 x i32> <i32 3, i32 3, i32 1, i32 0>
  %t2 = call i4 @llvm.vector.reduce.add(<4 x i4> %t1)
  ret i4 %t2
}
