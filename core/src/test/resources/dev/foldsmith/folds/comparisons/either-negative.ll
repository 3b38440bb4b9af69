; x <s 0 || y <s 0 => (x | y) <s 0

define i1 @src(i8 %x, i8 %y) {
  %t1 = icmp slt i8 %x, 0
  %t2 = icmp slt i8 %y, 0
  %t3 = or i1 %t1, %t2
  ret i1 %t3
}

define i1 @tgt(i8 %x, i8 %y) {
  %t1 = or i8 %x, %y
  %t2 = icmp slt i8 %t1, 0
  ret i1 %t2
}

; expect: rewritten
define i1 @other_type(i32 %x, i32 %y) {
  %t1 = icmp slt i32 %x, 0
  %t2 = icmp slt i32 %y, 0
  %t3 = or i1 %t1, %t2
  ret i1 %t3
}

; expect: rewritten
define <2 x i1> @other_lanes(<2 x i8> %x, <2 x i8> %y) {
  %t1 = icmp slt <2 x i8> %x, zeroinitializer
  %t2 = icmp slt <2 x i8> %y, zeroinitializer
  %t3 = or <2 x i1> %t1, %t2
  ret <2 x i1> %t3
}

; expect: rewritten
define i1 @commuted(i8 %x, i8 %y) {
  %t1 = icmp slt i8 %y, 0
  %t2 = icmp slt i8 %x, 0
  %t3 = or i1 %t1, %t2
  ret i1 %t3
}

; expect: kept. No test of the sign.
define i1 @near_miss(i8 %x, i8 %y) {
  %t1 = icmp slt i8 %x, 5
  %t2 = icmp slt i8 %y, 5
  %t3 = or i1 %t1, %t2
  ret i1 %t3
}
