; insert(x, extract(x, i), i) => x

define <4 x i8> @src(<4 x i8> %x) {
  %t1 = extractelement <4 x i8> %x, i64 3
  %t2 = insertelement <4 x i8> %x, i8 %t1, i64 3
  ret <4 x i8> %t2
}

define <4 x i8> @tgt(<4 x i8> %x) {
  ret <4 x i8> %x
}

; expect: rewritten
; gap: the rule keeps the lane of its instance
define <4 x i8> @other_constants(<4 x i8> %x) {
  %t1 = extractelement <4 x i8> %x, i64 1
  %t2 = insertelement <4 x i8> %x, i8 %t1, i64 1
  ret <4 x i8> %t2
}

; expect: rewritten
define <4 x i64> @other_type(<4 x i64> %x) {
  %t1 = extractelement <4 x i64> %x, i64 3
  %t2 = insertelement <4 x i64> %x, i64 %t1, i64 3
  ret <4 x i64> %t2
}

; expect: kept. The lane is copied.
define <4 x i8> @near_miss(<4 x i8> %x) {
  %t1 = extractelement <4 x i8> %x, i64 3
  %t2 = insertelement <4 x i8> %x, i8 %t1, i64 0
  ret <4 x i8> %t2
}
