; -x & 1 => x & 1

define i8 @src(i8 %x) {
  %t1 = sub i8 0, %x
  %t2 = and i8 %t1, 1
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = and i8 %x, 1
  ret i8 %t1
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = sub i32 0, %x
  %t2 = and i32 %t1, 1
  ret i32 %t2
}

; expect: rewritten
define i9 @other_type_2(i9 %x) {
  %t1 = sub i9 0, %x
  %t2 = and i9 %t1, 1
  ret i9 %t2
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
  %t1 = sub nsw i8 0, %x
  %t2 = and i8 %t1, 1
  ret i8 %t2
}

; expect: kept. The second bit changes.
define i8 @near_miss(i8 %x) {
  %t1 = sub i8 0, %x
  %t2 = and i8 %t1, 3
  ret i8 %t2
}
