; insert(insert(x, s, i), t, i) => insert(x, t, i)

define <4 x i8> @src(<4 x i8> %x, i8 %s, i8 %t) {
  %t1 = insertelement <4 x i8> %x, i8 %s, i64 1
  %t2 = insertelement <4 x i8> %t1, i8 %t, i64 1
  ret <4 x i8> %t2
}

define <4 x i8> @tgt(<4 x i8> %x, i8 %s, i8 %t) {
  %t1 = insertelement <4 x i8> %x, i8 %t, i64 1
  ret <4 x i8> %t1
}

; expect: rewritten
; gap: the rule keeps the lane of its instance
define <4 x i8> @other_constants(<4 x i8> %x, i8 %s, i8 %t) {
  %t1 = insertelement <4 x i8> %x, i8 %s, i64 3
  %t2 = insertelement <4 x i8> %t1, i8 %t, i64 3
  ret <4 x i8> %t2
}

; expect: rewritten
define <4 x i32> @other_type(<4 x i32> %x, i32 %s, i32 %t) {
  %t1 = insertelement <4 x i32> %x, i32 %s, i64 1
  %t2 = insertelement <4 x i32> %t1, i32 %t, i64 1
  ret <4 x i32> %t2
}

; expect: kept. Both stay.
define <4 x i8> @near_miss(<4 x i8> %x, i8 %s, i8 %t) {
  %t1 = insertelement <4 x i8> %x, i8 %s, i64 1
  %t2 = insertelement <4 x i8> %t1, i8 %t, i64 2
  ret <4 x i8> %t2
}
