; x + C1 == C2 => x == C2 - C1

define i1 @src(i8 %x) {
  %t1 = add i8 %x, 17
  %t2 = icmp eq i8 %t1, 60
  ret i1 %t2
}

define i1 @tgt(i8 %x) {
  %t1 = icmp eq i8 %x, 43
  ret i1 %t1
}

; expect: rewritten
define i1 @other_constants(i8 %x) {
  %t1 = add i8 %x, -4
  %t2 = icmp eq i8 %t1, 9
  ret i1 %t2
}

; expect: rewritten
define i1 @other_type(i64 %x) {
  %t1 = add i64 %x, 17
  %t2 = icmp eq i64 %t1, 60
  ret i1 %t2
}

; expect: rewritten
define i1 @more_flags(i8 %x) {
  %t1 = add nsw i8 %x, 17
  %t2 = icmp eq i8 %t1, 60
  ret i1 %t2
}

; expect: kept. The sum may wrap.
define i1 @near_miss(i8 %x) {
  %t1 = add i8 %x, 17
  %t2 = icmp ult i8 %t1, 60
  ret i1 %t2
}
