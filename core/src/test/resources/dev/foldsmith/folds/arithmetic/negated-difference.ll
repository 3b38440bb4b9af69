; -(x - y) => y - x

define i8 @src(i8 %x, i8 %y) {
  %t1 = sub i8 %x, %y
  %t2 = sub i8 0, %t1
  ret i8 %t2
}

define i8 @tgt(i8 %x, i8 %y) {
  %t1 = sub i8 %y, %x
  ret i8 %t1
}

; expect: rewritten
define i32 @other_type(i32 %x, i32 %y) {
  %t1 = sub i32 %x, %y
  %t2 = sub i32 0, %t1
  ret i32 %t2
}

; expect: rewritten
define i13 @other_type_2(i13 %x, i13 %y) {
  %t1 = sub i13 %x, %y
  %t2 = sub i13 0, %t1
  ret i13 %t2
}

; expect: rewritten
define i8 @more_flags(i8 %x, i8 %y) {
  %t1 = sub i8 %x, %y
  %t2 = sub nsw i8 0, %t1
  ret i8 %t2
}

; expect: kept. Off by one.
define i8 @near_miss(i8 %x, i8 %y) {
  %t1 = sub i8 %x, %y
  %t2 = sub i8 1, %t1
  ret i8 %t2
}
