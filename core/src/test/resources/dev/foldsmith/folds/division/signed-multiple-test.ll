; x %s 2^k == 0 => (x & (2^k - 1)) == 0

define i1 @src(i8 %x) {
  %t1 = srem i8 %x, 8
  %t2 = icmp eq i8 %t1, 0
  ret i1 %t2
}

define i1 @tgt(i8 %x) {
  %t1 = and i8 %x, 7
  %t2 = icmp eq i8 %t1, 0
  ret i1 %t2
}

; expect: rewritten
define i1 @other_constants(i8 %x) {
  %t1 = srem i8 %x, 32
  %t2 = icmp eq i8 %t1, 0
  ret i1 %t2
}

; expect: rewritten
define i1 @other_type(i32 %x) {
  %t1 = srem i32 %x, 256
  %t2 = icmp eq i32 %t1, 0
  ret i1 %t2
}

; expect: kept. No power of two.
define i1 @near_miss(i8 %x) {
  %t1 = srem i8 %x, 6
  %t2 = icmp eq i8 %t1, 0
  ret i1 %t2
}
