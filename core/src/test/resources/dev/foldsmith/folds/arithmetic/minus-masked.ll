; x - (x & C) => x & ~C

define i8 @src(i8 %x) {
  %t1 = and i8 %x, 44
  %t2 = sub i8 %x, %t1
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = and i8 %x, -45
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = and i8 %x, 7
  %t2 = sub i8 %x, %t1
  ret i8 %t2
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = and i32 %x, 65280
  %t2 = sub i32 %x, %t1
  ret i32 %t2
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
  %t1 = and i8 %x, 44
  %t2 = sub nsw i8 %x, %t1
  ret i8 %t2
}

; expect: kept. Two values.
define i8 @near_miss(i8 %x, i8 %y) {
  %t1 = and i8 %y, 44
  %t2 = sub i8 %x, %t1
  ret i8 %t2
}
