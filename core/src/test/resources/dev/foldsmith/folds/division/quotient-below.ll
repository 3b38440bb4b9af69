; x /u C1 <u C2 => x <u C1 * C2

define i1 @src(i8 %x) {
  %t1 = udiv i8 %x, 7
  %t2 = icmp ult i8 %t1, 9
  ret i1 %t2
}

define i1 @tgt(i8 %x) {
  %t1 = icmp ult i8 %x, 63
  ret i1 %t1
}

; expect: rewritten
define i1 @other_constants(i8 %x) {
  %t1 = udiv i8 %x, 10
  %t2 = icmp ult i8 %t1, 12
  ret i1 %t2
}

; expect: rewritten
define i1 @other_type(i16 %x) {
  %t1 = udiv i16 %x, 100
  %t2 = icmp ult i16 %t1, 60
  ret i1 %t2
}

; expect: kept. The product wraps.
define i1 @near_miss(i8 %x) {
  %t1 = udiv i8 %x, 20
  %t2 = icmp ult i8 %t1, 13
  ret i1 %t2
}
