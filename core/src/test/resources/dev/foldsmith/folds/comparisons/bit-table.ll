; (C >>u x) & 1 != 0 => a range test, where C is one run of bits

define i1 @src(i8 %x) {
  %t1 = lshr i8 56, %x
  %t2 = and i8 %t1, 1
  %t3 = icmp ne i8 %t2, 0
  ret i1 %t3
}

define i1 @tgt(i8 %x) {
  %t1 = add i8 %x, -3
  %t2 = icmp ult i8 %t1, 3
  ret i1 %t2
}

; expect: rewritten
define i1 @other_constants(i8 %x) {
  %t1 = lshr i8 30, %x
  %t2 = and i8 %t1, 1
  %t3 = icmp ne i8 %t2, 0
  ret i1 %t3
}

; expect: rewritten
define i1 @other_type(i32 %x) {
  %t1 = lshr i32 65280, %x
  %t2 = and i32 %t1, 1
  %t3 = icmp ne i32 %t2, 0
  ret i1 %t3
}

; expect: kept. Several runs.
define i1 @near_miss(i8 %x) {
  %t1 = lshr i8 90, %x
  %t2 = and i8 %t1, 1
  %t3 = icmp ne i8 %t2, 0
  ret i1 %t3
}
