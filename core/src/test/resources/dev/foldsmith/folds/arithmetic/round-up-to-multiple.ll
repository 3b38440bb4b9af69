; (x & M) == 0 ? x : (x + M + 1) & ~M => (x + M) & ~M, for a low mask M

define i8 @src(i8 %x) {
  %t1 = and i8 %x, 7
  %t2 = icmp eq i8 %t1, 0
  %t3 = add i8 %x, 8
  %t4 = and i8 %t3, -8
  %t5 = select i1 %t2, i8 %x, i8 %t4
  ret i8 %t5
}

define i8 @tgt(i8 %x) {
  %t1 = add i8 %x, 7
  %t2 = and i8 %t1, -8
  ret i8 %t2
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = and i8 %x, 31
  %t2 = icmp eq i8 %t1, 0
  %t3 = add i8 %x, 32
  %t4 = and i8 %t3, -32
  %t5 = select i1 %t2, i8 %x, i8 %t4
  ret i8 %t5
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = and i32 %x, 4095
  %t2 = icmp eq i32 %t1, 0
  %t3 = add i32 %x, 4096
  %t4 = and i32 %t3, -4096
  %t5 = select i1 %t2, i32 %x, i32 %t4
  ret i32 %t5
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
  %t1 = and i8 %x, 7
  %t2 = icmp eq i8 %t1, 0
  %t3 = add nsw i8 %x, 8
  %t4 = and i8 %t3, -8
  %t5 = select i1 %t2, i8 %x, i8 %t4
  ret i8 %t5
}

; expect: kept. The mask has a hole.
define i8 @near_miss(i8 %x) {
  %t1 = and i8 %x, 5
  %t2 = icmp eq i8 %t1, 0
  %t3 = add i8 %x, 6
  %t4 = and i8 %t3, -6
  %t5 = select i1 %t2, i8 %x, i8 %t4
  ret i8 %t5
}
