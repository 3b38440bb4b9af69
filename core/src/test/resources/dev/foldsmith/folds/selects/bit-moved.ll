; (x & 2^j) == 0 ? 0 : 2^k => (x & 2^j) << (k - j)

define i8 @src(i8 %x) {
  %t1 = and i8 %x, 2
  %t2 = icmp eq i8 %t1, 0
  %t3 = select i1 %t2, i8 0, i8 16
  ret i8 %t3
}

define i8 @tgt(i8 %x) {
  %t1 = and i8 %x, 2
  %t2 = shl i8 %t1, 3
  ret i8 %t2
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = and i8 %x, 4
  %t2 = icmp eq i8 %t1, 0
  %t3 = select i1 %t2, i8 0, i8 64
  ret i8 %t3
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = and i32 %x, 2
  %t2 = icmp eq i32 %t1, 0
  %t3 = select i1 %t2, i32 0, i32 4096
  ret i32 %t3
}

; expect: kept. The arm has two bits.
define i8 @near_miss(i8 %x) {
  %t1 = and i8 %x, 2
  %t2 = icmp eq i8 %t1, 0
  %t3 = select i1 %t2, i8 0, i8 24
  ret i8 %t3
}
