; x /u C => zext(x >=u C), where C has its top bit set

define i8 @src(i8 %x) {
  %t1 = udiv i8 %x, -56
  ret i8 %t1
}

define i8 @tgt(i8 %x) {
  %t1 = icmp uge i8 %x, -56
  %t2 = zext i1 %t1 to i8
  ret i8 %t2
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = udiv i8 %x, -125
  ret i8 %t1
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = udiv i32 %x, -77
  ret i32 %t1
}

; expect: kept. The quotient may be 2.
define i8 @near_miss(i8 %x) {
  %t1 = udiv i8 %x, 100
  ret i8 %t1
}
