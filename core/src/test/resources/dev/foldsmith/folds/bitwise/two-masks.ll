; (x & C1) | (x & C2) => x & (C1 | C2)

define i8 @src(i8 %x) {
  %t1 = and i8 %x, 18
  %t2 = and i8 %x, 72
  %t3 = or i8 %t1, %t2
  ret i8 %t3
}

define i8 @tgt(i8 %x) {
  %t1 = and i8 %x, 90
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = and i8 %x, 7
  %t2 = and i8 %x, 44
  %t3 = or i8 %t1, %t2
  ret i8 %t3
}

; expect: rewritten
define i64 @other_type(i64 %x) {
  %t1 = and i64 %x, 18
  %t2 = and i64 %x, 72
  %t3 = or i64 %t1, %t2
  ret i64 %t3
}

; expect: rewritten
define i8 @commuted(i8 %x) {
  %t1 = and i8 %x, 72
  %t2 = and i8 %x, 18
  %t3 = or i8 %t1, %t2
  ret i8 %t3
}

; expect: kept. Two values.
define i8 @near_miss(i8 %x, i8 %y) {
  %t1 = and i8 %x, 18
  %t2 = and i8 %y, 72
  %t3 = or i8 %t1, %t2
  ret i8 %t3
}
