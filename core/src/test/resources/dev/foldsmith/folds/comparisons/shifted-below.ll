; x >>u C1 <u C2 => x <u C2 << C1

define i1 @src(i8 %x) {
  %t1 = lshr i8 %x, 2
  %t2 = icmp ult i8 %t1, 13
  ret i1 %t2
}

define i1 @tgt(i8 %x) {
  %t1 = icmp ult i8 %x, 52
  ret i1 %t1
}

; expect: rewritten
define i1 @other_constants(i8 %x) {
  %t1 = lshr i8 %x, 4
  %t2 = icmp ult i8 %t1, 5
  ret i1 %t2
}

; expect: rewritten
define i1 @other_type(i32 %x) {
  %t1 = lshr i32 %x, 12
  %t2 = icmp ult i32 %t1, 900
  ret i1 %t2
}

; expect: kept. The bound wraps.
define i1 @near_miss(i8 %x) {
  %t1 = lshr i8 %x, 4
  %t2 = icmp ult i8 %t1, 17
  ret i1 %t2
}
