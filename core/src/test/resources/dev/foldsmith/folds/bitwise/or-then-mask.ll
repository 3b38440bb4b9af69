; (x | C1) & C2 => x & C2, where C1 and C2 share no bit

define i8 @src(i8 %x) {
  %t1 = or i8 %x, 80
  %t2 = and i8 %t1, 13
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = and i8 %x, 13
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = or i8 %x, 3
  %t2 = and i8 %t1, -16
  ret i8 %t2
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = or i32 %x, 4096
  %t2 = and i32 %t1, 13
  ret i32 %t2
}

; expect: kept. A set bit survives the mask.
define i8 @near_miss(i8 %x) {
  %t1 = or i8 %x, 81
  %t2 = and i8 %t1, 13
  ret i8 %t2
}
