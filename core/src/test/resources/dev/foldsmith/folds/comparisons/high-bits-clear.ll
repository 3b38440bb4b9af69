; (x & -2^k) == 0 => x <u 2^k

define i1 @src(i8 %x) {
  %t1 = and i8 %x, -16
  %t2 = icmp eq i8 %t1, 0
  ret i1 %t2
}

define i1 @tgt(i8 %x) {
  %t1 = icmp ult i8 %x, 16
  ret i1 %t1
}

; expect: rewritten
define i1 @other_constants(i8 %x) {
  %t1 = and i8 %x, -64
  %t2 = icmp eq i8 %t1, 0
  ret i1 %t2
}

; expect: rewritten
define i1 @other_type(i32 %x) {
  %t1 = and i32 %x, -4096
  %t2 = icmp eq i32 %t1, 0
  ret i1 %t2
}

; expect: kept. The mask has a hole.
define i1 @near_miss(i8 %x) {
  %t1 = and i8 %x, -24
  %t2 = icmp eq i8 %t1, 0
  ret i1 %t2
}
