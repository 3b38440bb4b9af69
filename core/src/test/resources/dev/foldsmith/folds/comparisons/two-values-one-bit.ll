; x == C1 || x == C2 => (x | D) == (C1 | C2), where they differ in the one bit D

define i1 @src(i8 %x) {
  %t1 = icmp eq i8 %x, 65
  %t2 = icmp eq i8 %x, 97
  %t3 = or i1 %t1, %t2
  ret i1 %t3
}

define i1 @tgt(i8 %x) {
  %t1 = or i8 %x, 32
  %t2 = icmp eq i8 %t1, 97
  ret i1 %t2
}

; expect: rewritten
define i1 @other_constants(i8 %x) {
  %t1 = icmp eq i8 %x, 18
  %t2 = icmp eq i8 %x, 22
  %t3 = or i1 %t1, %t2
  ret i1 %t3
}

; expect: rewritten
define i1 @other_type(i32 %x) {
  %t1 = icmp eq i32 %x, 1000
  %t2 = icmp eq i32 %x, 1001
  %t3 = or i1 %t1, %t2
  ret i1 %t3
}

; expect: rewritten
define i1 @commuted(i8 %x) {
  %t1 = icmp eq i8 %x, 97
  %t2 = icmp eq i8 %x, 65
  %t3 = or i1 %t1, %t2
  ret i1 %t3
}

; expect: kept. They differ in three bits.
define i1 @near_miss(i8 %x) {
  %t1 = icmp eq i8 %x, 65
  %t2 = icmp eq i8 %x, 98
  %t3 = or i1 %t1, %t2
  ret i1 %t3
}
