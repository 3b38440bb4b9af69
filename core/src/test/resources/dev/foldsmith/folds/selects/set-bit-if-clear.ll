; (x & B) == 0 ? x | B : x => x | B, for a single bit B

define i8 @src(i8 %x) {
  %t1 = and i8 %x, 8
  %t2 = icmp eq i8 %t1, 0
  %t3 = or i8 %x, 8
  %t4 = select i1 %t2, i8 %t3, i8 %x
  ret i8 %t4
}

define i8 @tgt(i8 %x) {
  %t1 = or i8 %x, 8
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = and i8 %x, 64
  %t2 = icmp eq i8 %t1, 0
  %t3 = or i8 %x, 64
  %t4 = select i1 %t2, i8 %t3, i8 %x
  ret i8 %t4
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = and i32 %x, 2048
  %t2 = icmp eq i32 %t1, 0
  %t3 = or i32 %x, 2048
  %t4 = select i1 %t2, i32 %t3, i32 %x
  ret i32 %t4
}

; expect: kept. One of two bits may be set.
define i8 @near_miss(i8 %x) {
  %t1 = and i8 %x, 12
  %t2 = icmp eq i8 %t1, 0
  %t3 = or i8 %x, 12
  %t4 = select i1 %t2, i8 %t3, i8 %x
  ret i8 %t4
}
