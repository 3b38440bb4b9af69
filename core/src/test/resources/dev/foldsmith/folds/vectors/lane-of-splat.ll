; extract(splat(s), i) => s

define i8 @src(i8 %s) {
  %t1 = insertelement <4 x i8> poison, i8 %s, i64 0
  %t2 = shufflevector <4 x i8> %t1, <4 x i8> poison, <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %t3 = extractelement <4 x i8> %t2, i64 2
  ret i8 %t3
}

define i8 @tgt(i8 %s) {
  ret i8 %s
}

; expect: rewritten
; gap: the rule keeps the lane of its instance
define i8 @other_constants(i8 %s) {
  %t1 = insertelement <4 x i8> poison, i8 %s, i64 0
  %t2 = shufflevector <4 x i8> %t1, <4 x i8> poison, <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %t3 = extractelement <4 x i8> %t2, i64 3
  ret i8 %t3
}

; expect: rewritten
define i32 @other_type(i32 %s) {
  %t1 = insertelement <4 x i32> poison, i32 %s, i64 0
  %t2 = shufflevector <4 x i32> %t1, <4 x i32> poison, <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %t3 = extractelement <4 x i32> %t2, i64 2
  ret i32 %t3
}

; expect: kept. That lane comes from x.
define i8 @near_miss(<4 x i8> %x, i8 %s) {
  %t1 = insertelement <4 x i8> %x, i8 %s, i64 0
  %t2 = shufflevector <4 x i8> %t1, <4 x i8> poison, <4 x i32> <i32 0, i32 0, i32 1, i32 0>
  %t3 = extractelement <4 x i8> %t2, i64 2
  ret i8 %t3
}
