; reverse(reverse(x)) => x

define <4 x i8> @src(<4 x i8> %x) {
  %t1 = shufflevector <4 x i8> %x, <4 x i8> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %t2 = shufflevector <4 x i8> %t1, <4 x i8> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  ret <4 x i8> %t2
}

define <4 x i8> @tgt(<4 x i8> %x) {
  ret <4 x i8> %x
}

; expect: rewritten
define <4 x i32> @other_type(<4 x i32> %x) {
  %t1 = shufflevector <4 x i32> %x, <4 x i32> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %t2 = shufflevector <4 x i32> %t1, <4 x i32> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  ret <4 x i32> %t2
}

; expect: rewritten
; gap: the masks stay fixed
define <4 x i8> @other_constants(<4 x i8> %x) {
  %t1 = shufflevector <4 x i8> %x, <4 x i8> poison, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %t2 = shufflevector <4 x i8> %t1, <4 x i8> poison, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  ret <4 x i8> %t2
}

; expect: kept. Two rotations do not cancel.
define <4 x i8> @near_miss(<4 x i8> %x) {
  %t1 = shufflevector <4 x i8> %x, <4 x i8> poison, <4 x i32> <i32 1, i32 2, i32 3, i32 0>
  %t2 = shufflevector <4 x i8> %t1, <4 x i8> poison, <4 x i32> <i32 1, i32 2, i32 3, i32 0>
  ret <4 x i8> %t2
}
