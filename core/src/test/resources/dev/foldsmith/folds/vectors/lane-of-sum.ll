; extract(x + C, i) - C[i] => extract(x, i)

define i8 @src(<2 x i8> %x) {
  %t1 = add <2 x i8> %x, <i8 5, i8 9>
  %t2 = extractelement <2 x i8> %t1, i64 1
  %t3 = add i8 %t2, -9
  ret i8 %t3
}

define i8 @tgt(<2 x i8> %x) {
  %t1 = extractelement <2 x i8> %x, i64 1
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(<2 x i8> %x) {
  %t1 = add <2 x i8> %x, <i8 20, i8 -3>
  %t2 = extractelement <2 x i8> %t1, i64 1
  %t3 = add i8 %t2, 3
  ret i8 %t3
}

; expect: rewritten
define i32 @other_type(<2 x i32> %x) {
  %t1 = add <2 x i32> %x, <i32 5, i32 9>
  %t2 = extractelement <2 x i32> %t1, i64 1
  %t3 = add i32 %t2, -9
  ret i32 %t3
}

; expect: rewritten
; gap: the rule keeps the lane of its instance
define i8 @other_constants_2(<2 x i8> %x) {
  %t1 = add <2 x i8> %x, <i8 5, i8 9>
  %t2 = extractelement <2 x i8> %t1, i64 0
  %t3 = add i8 %t2, -5
  ret i8 %t3
}

; expect: rewritten
define i8 @more_flags(<2 x i8> %x) {
  %t1 = add <2 x i8> %x, <i8 5, i8 9>
  %t2 = extractelement <2 x i8> %t1, i64 1
  %t3 = add nsw i8 %t2, -9
  ret i8 %t3
}

; expect: kept. The other lane's constant.
define i8 @near_miss(<2 x i8> %x) {
  %t1 = add <2 x i8> %x, <i8 5, i8 9>
  %t2 = extractelement <2 x i8> %t1, i64 1
  %t3 = add i8 %t2, -5
  ret i8 %t3
}
