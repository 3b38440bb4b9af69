; (x >>s C1) >>s C2 => x >>s min(C1 + C2, W - 1)

define i8 @src(i8 %x) {
  %t1 = ashr i8 %x, 2
  %t2 = ashr i8 %t1, 3
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = ashr i8 %x, 5
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = ashr i8 %x, 1
  %t2 = ashr i8 %t1, 4
  ret i8 %t2
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = ashr i32 %x, 9
  %t2 = ashr i32 %t1, 3
  ret i32 %t2
}

; expect: rewritten
define i8 @other_constants_2(i8 %x) {
  %t1 = ashr i8 %x, 5
  %t2 = ashr i8 %t1, 6
  ret i8 %t2
}

; expect: kept. The sign is already gone.
define i8 @near_miss(i8 %x) {
  %t1 = lshr i8 %x, 2
  %t2 = ashr i8 %t1, 3
  ret i8 %t2
}
