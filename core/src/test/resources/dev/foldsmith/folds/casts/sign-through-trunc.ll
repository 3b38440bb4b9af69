; trunc(x >>u (V - W)) <s 0 => x <s 0

define i1 @src(i32 %u) {
  %t1 = lshr i32 %u, 24
  %t2 = trunc i32 %t1 to i8
  %t3 = icmp slt i8 %t2, 0
  ret i1 %t3
}

define i1 @tgt(i32 %u) {
  %t1 = icmp slt i32 %u, 0
  ret i1 %t1
}

; expect: rewritten
define i1 @other_type(i16 %u) {
  %t1 = lshr i16 %u, 8
  %t2 = trunc i16 %t1 to i8
  %t3 = icmp slt i8 %t2, 0
  ret i1 %t3
}

; expect: rewritten
define i1 @other_type_2(i64 %u) {
  %t1 = lshr i64 %u, 32
  %t2 = trunc i64 %t1 to i32
  %t3 = icmp slt i32 %t2, 0
  ret i1 %t3
}

; expect: kept. Another bit is tested.
define i1 @near_miss(i32 %u) {
  %t1 = lshr i32 %u, 23
  %t2 = trunc i32 %t1 to i8
  %t3 = icmp slt i8 %t2, 0
  ret i1 %t3
}
