; (c ? C1 : C2) + C3 => c ? C1 + C3 : C2 + C3

define i8 @src(i1 %c) {
  %t1 = select i1 %c, i8 10, i8 33
  %t2 = add i8 %t1, 7
  ret i8 %t2
}

define i8 @tgt(i1 %c) {
  %t1 = select i1 %c, i8 17, i8 40
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i1 %c) {
  %t1 = select i1 %c, i8 -5, i8 90
  %t2 = add i8 %t1, 21
  ret i8 %t2
}

; expect: rewritten
define i32 @other_type(i1 %c) {
  %t1 = select i1 %c, i32 10, i32 33
  %t2 = add i32 %t1, 7
  ret i32 %t2
}

; expect: rewritten
define i8 @more_flags(i1 %c) {
  %t1 = select i1 %c, i8 10, i8 33
  %t2 = add nsw i8 %t1, 7
  ret i8 %t2
}

; expect: kept. One arm is no constant.
define i8 @near_miss(i1 %c, i8 %x) {
  %t1 = select i1 %c, i8 %x, i8 33
  %t2 = add i8 %t1, 7
  ret i8 %t2
}
