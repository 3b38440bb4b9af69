; x * C1 == C2 => x == C2 * inverse(C1), for odd C1

define i1 @src(i8 %x) {
  %t1 = mul i8 %x, 5
  %t2 = icmp eq i8 %t1, 35
  ret i1 %t2
}

define i1 @tgt(i8 %x) {
  %t1 = icmp eq i8 %x, 7
  ret i1 %t1
}

; expect: rewritten
define i1 @other_constants(i8 %x) {
  %t1 = mul i8 %x, 7
  %t2 = icmp eq i8 %t1, 21
  ret i1 %t2
}

; expect: rewritten
; gap: the rule needs C1 to divide C2, and finds no inverse
define i1 @other_constants_2(i8 %x) {
  %t1 = mul i8 %x, 3
  %t2 = icmp eq i8 %t1, 10
  ret i1 %t2
}

; expect: rewritten
define i1 @other_type(i16 %x) {
  %t1 = mul i16 %x, 5
  %t2 = icmp eq i16 %t1, 35
  ret i1 %t2
}

; expect: rewritten
define i1 @more_flags(i8 %x) {
  %t1 = mul nsw i8 %x, 5
  %t2 = icmp eq i8 %t1, 35
  ret i1 %t2
}

; expect: kept. An even factor has two solutions.
define i1 @near_miss(i8 %x) {
  %t1 = mul i8 %x, 6
  %t2 = icmp eq i8 %t1, 36
  ret i1 %t2
}
