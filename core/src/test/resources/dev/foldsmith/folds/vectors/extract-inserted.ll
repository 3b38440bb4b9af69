; extract(insert(x, s, i), i) => s

define i8 @src(<4 x i8> %x, i8 %s) {
  %t1 = insertelement <4 x i8> %x, i8 %s, i64 2
  %t2 = extractelement <4 x i8> %t1, i64 2
  ret i8 %t2
}

define i8 @tgt(<4 x i8> %x, i8 %s) {
  ret i8 %s
}

; expect: rewritten
; gap: the rule keeps the lane of its instance
define i8 @other_constants(<4 x i8> %x, i8 %s) {
  %t1 = insertelement <4 x i8> %x, i8 %s, i64 0
  %t2 = extractelement <4 x i8> %t1, i64 0
  ret i8 %t2
}

; expect: rewritten
define i32 @other_type(<4 x i32> %x, i32 %s) {
  %t1 = insertelement <4 x i32> %x, i32 %s, i64 2
  %t2 = extractelement <4 x i32> %t1, i64 2
  ret i32 %t2
}

; expect: rewritten
; gap: the number of lanes stays fixed
define i8 @other_lanes(<8 x i8> %x, i8 %s) {
  %t1 = insertelement <8 x i8> %x, i8 %s, i64 2
  %t2 = extractelement <8 x i8> %t1, i64 2
  ret i8 %t2
}

; expect: kept. Another lane.
define i8 @near_miss(<4 x i8> %x, i8 %s) {
  %t1 = insertelement <4 x i8> %x, i8 %s, i64 2
  %t2 = extractelement <4 x i8> %t1, i64 1
  ret i8 %t2
}
