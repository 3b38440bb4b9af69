; x +[nsw] C1 <s C2 => x <s C2 - C1

define i1 @src(i8 %x) {
  %t1 = add nsw i8 %x, 10
  %t2 = icmp slt i8 %t1, 45
  ret i1 %t2
}

define i1 @tgt(i8 %x) {
  %t1 = icmp slt i8 %x, 35
  ret i1 %t1
}

; expect: rewritten
define i1 @other_constants(i8 %x) {
  %t1 = add nsw i8 %x, -20
  %t2 = icmp slt i8 %t1, 3
  ret i1 %t2
}

; expect: rewritten
define i1 @other_type(i32 %x) {
  %t1 = add nsw i32 %x, 999
  %t2 = icmp slt i32 %t1, 45
  ret i1 %t2
}

; expect: kept. The sum may wrap.
define i1 @near_miss(i8 %x) {
  %t1 = add i8 %x, 10
  %t2 = icmp slt i8 %t1, 45
  ret i1 %t2
}
