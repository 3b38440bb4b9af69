; x <s 0 ? -1 : 0 => x >>s (W - 1)

define i8 @src(i8 %x) {
  %t1 = icmp slt i8 %x, 0
  %t2 = select i1 %t1, i8 -1, i8 0
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = ashr i8 %x, 7
  ret i8 %t1
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = icmp slt i32 %x, 0
  %t2 = select i1 %t1, i32 -1, i32 0
  ret i32 %t2
}

; expect: rewritten
define i19 @other_type_2(i19 %x) {
  %t1 = icmp slt i19 %x, 0
  %t2 = select i1 %t1, i19 -1, i19 0
  ret i19 %t2
}

; expect: kept. Zero passes too.
define i8 @near_miss(i8 %x) {
  %t1 = icmp slt i8 %x, 1
  %t2 = select i1 %t1, i8 -1, i8 0
  ret i8 %t2
}
