; (x * x) & M == C is false, where no square leaves that remainder

define i1 @src(i8 %x) {
  %t1 = mul i8 %x, %x
  %t2 = and i8 %t1, 7
  %t3 = icmp eq i8 %t2, 5
  ret i1 %t3
}

define i1 @tgt(i8 %x) {
  ret i1 false
}

; expect: rewritten
define i1 @other_constants(i8 %x) {
  %t1 = mul i8 %x, %x
  %t2 = and i8 %t1, 7
  %t3 = icmp eq i8 %t2, 3
  ret i1 %t3
}

; expect: rewritten
; gap: the precondition covers only some of the remainders
define i1 @other_constants_2(i8 %x) {
  %t1 = mul i8 %x, %x
  %t2 = and i8 %t1, 15
  %t3 = icmp eq i8 %t2, 8
  ret i1 %t3
}

; expect: rewritten
; gap: the precondition covers only some of the remainders
define i1 @other_type(i16 %x) {
  %t1 = mul i16 %x, %x
  %t2 = and i16 %t1, 7
  %t3 = icmp eq i16 %t2, 5
  ret i1 %t3
}

; expect: rewritten
define i1 @more_flags(i8 %x) {
  %t1 = mul nsw i8 %x, %x
  %t2 = and i8 %t1, 7
  %t3 = icmp eq i8 %t2, 5
  ret i1 %t3
}

; expect: kept. 2 * 2 does.
define i1 @near_miss(i8 %x) {
  %t1 = mul i8 %x, %x
  %t2 = and i8 %t1, 7
  %t3 = icmp eq i8 %t2, 4
  ret i1 %t3
}
