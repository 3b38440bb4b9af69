; (c ? C + 1 : C) - C => zext(c)

define i8 @src(i1 %c) {
  %t1 = select i1 %c, i8 31, i8 30
  %t2 = sub i8 %t1, 30
  ret i8 %t2
}

define i8 @tgt(i1 %c) {
  %t1 = zext i1 %c to i8
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i1 %c) {
  %t1 = select i1 %c, i8 -8, i8 -9
  %t2 = sub i8 %t1, -9
  ret i8 %t2
}

; expect: rewritten
define i32 @other_type(i1 %c) {
  %t1 = select i1 %c, i32 501, i32 500
  %t2 = sub i32 %t1, 500
  ret i32 %t2
}

; expect: rewritten
define i8 @more_flags(i1 %c) {
  %t1 = select i1 %c, i8 31, i8 30
  %t2 = sub nsw i8 %t1, 30
  ret i8 %t2
}

; expect: kept. The arms are two apart.
define i8 @near_miss(i1 %c) {
  %t1 = select i1 %c, i8 32, i8 30
  %t2 = sub i8 %t1, 30
  ret i8 %t2
}
