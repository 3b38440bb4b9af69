; extract(bitcast(u), 0) => trunc(u)

define i8 @src(i32 %u) {
  %t1 = bitcast i32 %u to <4 x i8>
  %t2 = extractelement <4 x i8> %t1, i64 0
  ret i8 %t2
}

define i8 @tgt(i32 %u) {
  %t1 = trunc i32 %u to i8
  ret i8 %t1
}

; expect: rewritten
define i16 @other_type(i64 %u) {
  %t1 = bitcast i64 %u to <4 x i16>
  %t2 = extractelement <4 x i16> %t1, i64 0
  ret i16 %t2
}

; expect: rewritten
; gap: the number of lanes stays fixed
define i8 @other_lanes(i16 %u) {
  %t1 = bitcast i16 %u to <2 x i8>
  %t2 = extractelement <2 x i8> %t1, i64 0
  ret i8 %t2
}

; expect: kept. A higher byte.
define i8 @near_miss(i32 %u) {
  %t1 = bitcast i32 %u to <4 x i8>
  %t2 = extractelement <4 x i8> %t1, i64 1
  ret i8 %t2
}
