; extract(insert(x, s, i), j) => extract(x, j), where i != j

define i8 @src(<4 x i8> %x, i8 %s) {
  %t1 = insertelement <4 x i8> %x, i8 %s, i64 1
  %t2 = extractelement <4 x i8> %t1, i64 3
  ret i8 %t2
}

define i8 @tgt(<4 x i8> %x, i8 %s) {
  %t1 = extractelement <4 x i8> %x, i64 3
  ret i8 %t1
}

; expect: rewritten
; gap: the rule keeps the lane of its instance
define i8 @other_constants(<4 x i8> %x, i8 %s) {
  %t1 = insertelement <4 x i8> %x, i8 %s, i64 2
  %t2 = extractelement <4 x i8> %t1, i64 0
  ret i8 %t2
}

; expect: rewritten
define i16 @other_type(<4 x i16> %x, i16 %s) {
  %t1 = insertelement <4 x i16> %x, i16 %s, i64 1
  %t2 = extractelement <4 x i16> %t1, i64 3
  ret i16 %t2
}

; expect: kept. The inserted lane.
define i8 @near_miss(<4 x i8> %x, i8 %s) {
  %t1 = insertelement <4 x i8> %x, i8 %s, i64 1
  %t2 = extractelement <4 x i8> %t1, i64 1
  ret i8 %t2
}
