; x /u C == 0 => x <u C

define i1 @src(i8 %x) {
  %t1 = udiv i8 %x, 11
  %t2 = icmp eq i8 %t1, 0
  ret i1 %t2
}

define i1 @tgt(i8 %x) {
  %t1 = icmp ult i8 %x, 11
  ret i1 %t1
}

; expect: rewritten
define i1 @other_constants(i8 %x) {
  %t1 = udiv i8 %x, 100
  %t2 = icmp eq i8 %t1, 0
  ret i1 %t2
}

; expect: rewritten
define i1 @other_type(i32 %x) {
  %t1 = udiv i32 %x, 1000
  %t2 = icmp eq i32 %t1, 0
  ret i1 %t2
}

; expect: kept. Small negative values also give 0.
define i1 @near_miss(i8 %x) {
  %t1 = sdiv i8 %x, 11
  %t2 = icmp eq i8 %t1, 0
  ret i1 %t2
}
