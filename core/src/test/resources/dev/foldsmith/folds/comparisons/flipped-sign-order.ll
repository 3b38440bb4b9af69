; (x ^ SMIN) <u C => x <s (C ^ SMIN)

define i1 @src(i8 %x) {
  %t1 = xor i8 %x, -128
  %t2 = icmp ult i8 %t1, 37
  ret i1 %t2
}

define i1 @tgt(i8 %x) {
  %t1 = icmp slt i8 %x, -91
  ret i1 %t1
}

; expect: rewritten
define i1 @other_constants(i8 %x) {
  %t1 = xor i8 %x, -128
  %t2 = icmp ult i8 %t1, -60
  ret i1 %t2
}

; expect: rewritten
define i1 @other_type(i32 %x) {
  %t1 = xor i32 %x, -2147483648
  %t2 = icmp ult i32 %t1, 37
  ret i1 %t2
}

; expect: kept. Another bit is flipped.
define i1 @near_miss(i8 %x) {
  %t1 = xor i8 %x, 64
  %t2 = icmp ult i8 %t1, 37
  ret i1 %t2
}
