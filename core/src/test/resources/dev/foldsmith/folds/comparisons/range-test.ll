; x >s C1 && x <s C2 => x - (C1 + 1) <u C2 - C1 - 1

define i1 @src(i8 %x) {
  %t1 = icmp sgt i8 %x, 9
  %t2 = icmp slt i8 %x, 40
  %t3 = and i1 %t1, %t2
  ret i1 %t3
}

define i1 @tgt(i8 %x) {
  %t1 = add i8 %x, -10
  %t2 = icmp ult i8 %t1, 30
  ret i1 %t2
}

; expect: rewritten
define i1 @other_constants(i8 %x) {
  %t1 = icmp sgt i8 %x, -30
  %t2 = icmp slt i8 %x, 5
  %t3 = and i1 %t1, %t2
  ret i1 %t3
}

; expect: rewritten
define i1 @other_type(i32 %x) {
  %t1 = icmp sgt i32 %x, 9
  %t2 = icmp slt i32 %x, 5000
  %t3 = and i1 %t1, %t2
  ret i1 %t3
}

; expect: rewritten
define i1 @commuted(i8 %x) {
  %t1 = icmp slt i8 %x, 40
  %t2 = icmp sgt i8 %x, 9
  %t3 = and i1 %t1, %t2
  ret i1 %t3
}

; expect: kept. Two values.
define i1 @near_miss(i8 %x, i8 %y) {
  %t1 = icmp sgt i8 %x, 9
  %t2 = icmp slt i8 %y, 40
  %t3 = and i1 %t1, %t2
  ret i1 %t3
}
