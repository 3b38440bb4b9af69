; x %u C == 0 => x * inverse(C) <=u UMAX / C, for odd C

define i1 @src(i8 %x) {
  %t1 = urem i8 %x, 7
  %t2 = icmp eq i8 %t1, 0
  ret i1 %t2
}

define i1 @tgt(i8 %x) {
  %t1 = mul i8 %x, -73
  %t2 = icmp ult i8 %t1, 37
  ret i1 %t2
}

; expect: rewritten
; gap: no inverse is found, so the rule fits few divisors
define i1 @other_constants(i8 %x) {
  %t1 = urem i8 %x, 11
  %t2 = icmp eq i8 %t1, 0
  ret i1 %t2
}

; expect: rewritten
; gap: no inverse is found, so the rule fits few divisors
define i1 @other_type(i16 %x) {
  %t1 = urem i16 %x, 7
  %t2 = icmp eq i16 %t1, 0
  ret i1 %t2
}

; expect: kept. An even number has no inverse.
define i1 @near_miss(i8 %x) {
  %t1 = urem i8 %x, 6
  %t2 = icmp eq i8 %t1, 0
  ret i1 %t2
}
