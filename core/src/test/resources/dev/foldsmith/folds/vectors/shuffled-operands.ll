; shuffle(x, M) ^ shuffle(y, M) => shuffle(x ^ y, M)

define <4 x i8> @src(<4 x i8> %x, <4 x i8> %y) {
  %t1 = shufflevector <4 x i8> %x, <4 x i8> poison, <4 x i32> <i32 2, i32 0, i32 3, i32 1>
  %t2 = shufflevector <4 x i8> %y, <4 x i8> poison, <4 x i32> <i32 2, i32 0, i32 3, i32 1>
  %t3 = xor <4 x i8> %t1, %t2
  ret <4 x i8> %t3
}

define <4 x i8> @tgt(<4 x i8> %x, <4 x i8> %y) {
  %t1 = xor <4 x i8> %x, %y
  %t2 = shufflevector <4 x i8> %t1, <4 x i8> poison, <4 x i32> <i32 2, i32 0, i32 3, i32 1>
  ret <4 x i8> %t2
}

; expect: rewritten
define <4 x i8> @other_constants(<4 x i8> %x, <4 x i8> %y) {
  %t1 = shufflevector <4 x i8> %x, <4 x i8> poison, <4 x i32> <i32 1, i32 1, i32 0, i32 2>
  %t2 = shufflevector <4 x i8> %y, <4 x i8> poison, <4 x i32> <i32 1, i32 1, i32 0, i32 2>
  %t3 = xor <4 x i8> %t1, %t2
  ret <4 x i8> %t3
}

; expect: rewritten
define <4 x i32> @other_type(<4 x i32> %x, <4 x i32> %y) {
  %t1 = shufflevector <4 x i32> %x, <4 x i32> poison, <4 x i32> <i32 2, i32 0, i32 3, i32 1>
  %t2 = shufflevector <4 x i32> %y, <4 x i32> poison, <4 x i32> <i32 2, i32 0, i32 3, i32 1>
  %t3 = xor <4 x i32> %t1, %t2
  ret <4 x i32> %t3
}

; expect: rewritten
define <4 x i8> @commuted(<4 x i8> %x, <4 x i8> %y) {
  %t1 = shufflevector <4 x i8> %y, <4 x i8> poison, <4 x i32> <i32 2, i32 0, i32 3, i32 1>
  %t2 = shufflevector <4 x i8> %x, <4 x i8> poison, <4 x i32> <i32 2, i32 0, i32 3, i32 1>
  %t3 = xor <4 x i8> %t1, %t2
  ret <4 x i8> %t3
}

; expect: kept. The masks differ.
define <4 x i8> @near_miss(<4 x i8> %x, <4 x i8> %y) {
  %t1 = shufflevector <4 x i8> %x, <4 x i8> poison, <4 x i32> <i32 2, i32 0, i32 3, i32 1>
  %t2 = shufflevector <4 x i8> %y, <4 x i8> poison, <4 x i32> <i32 2, i32 0, i32 1, i32 3>
  %t3 = xor <4 x i8> %t1, %t2
  ret <4 x i8> %t3
}
