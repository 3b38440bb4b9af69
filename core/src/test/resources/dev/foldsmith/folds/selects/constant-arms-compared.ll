; (c ? C1 : C2) == C1 => c

define i1 @src(i1 %c) {
  %t1 = select i1 %c, i8 14, i8 77
  %t2 = icmp eq i8 %t1, 14
  ret i1 %t2
}

define i1 @tgt(i1 %c) {
  ret i1 %c
}

; expect: rewritten
define i1 @other_constants(i1 %c) {
  %t1 = select i1 %c, i8 -1, i8 3
  %t2 = icmp eq i8 %t1, -1
  ret i1 %t2
}

; expect: rewritten
define i1 @other_type(i1 %c) {
  %t1 = select i1 %c, i64 14, i64 77
  %t2 = icmp eq i64 %t1, 14
  ret i1 %t2
}

; expect: kept. Both arms pass.
define i1 @near_miss(i1 %c) {
  %t1 = select i1 %c, i8 14, i8 14
  %t2 = icmp eq i8 %t1, 14
  ret i1 %t2
}
