; (x & C1) != 0 && (x & C2) != 0 => (x & (C1 | C2)) == (C1 | C2), for single bits

define i1 @src(i8 %x) {
  %t1 = and i8 %x, 4
  %t2 = icmp ne i8 %t1, 0
  %t3 = and i8 %x, 32
  %t4 = icmp ne i8 %t3, 0
  %t5 = and i1 %t2, %t4
  ret i1 %t5
}

define i1 @tgt(i8 %x) {
  %t1 = and i8 %x, 36
  %t2 = icmp eq i8 %t1, 36
  ret i1 %t2
}

; expect: rewritten
define i1 @other_constants(i8 %x) {
  %t1 = and i8 %x, 1
  %t2 = icmp ne i8 %t1, 0
  %t3 = and i8 %x, 16
  %t4 = icmp ne i8 %t3, 0
  %t5 = and i1 %t2, %t4
  ret i1 %t5
}

; expect: rewritten
define i1 @other_type(i32 %x) {
  %t1 = and i32 %x, 4
  %t2 = icmp ne i32 %t1, 0
  %t3 = and i32 %x, 65536
  %t4 = icmp ne i32 %t3, 0
  %t5 = and i1 %t2, %t4
  ret i1 %t5
}

; expect: rewritten
define i1 @commuted(i8 %x) {
  %t1 = and i8 %x, 32
  %t2 = icmp ne i8 %t1, 0
  %t3 = and i8 %x, 4
  %t4 = icmp ne i8 %t3, 0
  %t5 = and i1 %t2, %t4
  ret i1 %t5
}

; expect: kept. Either of two bits will do.
define i1 @near_miss(i8 %x) {
  %t1 = and i8 %x, 6
  %t2 = icmp ne i8 %t1, 0
  %t3 = and i8 %x, 32
  %t4 = icmp ne i8 %t3, 0
  %t5 = and i1 %t2, %t4
  ret i1 %t5
}
