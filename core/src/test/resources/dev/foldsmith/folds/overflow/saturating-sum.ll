; x + y <u x ? -1 : x + y => uadd.sat(x, y)

define i8 @src(i8 %x, i8 %y) {
  %t1 = add i8 %x, %y
  %t2 = icmp ult i8 %t1, %x
  %t3 = select i1 %t2, i8 -1, i8 %t1
  ret i8 %t3
}

define i8 @tgt(i8 %x, i8 %y) {
  %t1 = call i8 @llvm.uadd.sat(i8 %x, i8 %y)
  ret i8 %t1
}

; expect: rewritten
define i32 @other_type(i32 %x, i32 %y) {
  %t1 = add i32 %x, %y
  %t2 = icmp ult i32 %t1, %x
  %t3 = select i1 %t2, i32 -1, i32 %t1
  ret i32 %t3
}

; expect: rewritten
define <4 x i8> @other_lanes(<4 x i8> %x, <4 x i8> %y) {
  %t1 = add <4 x i8> %x, %y
  %t2 = icmp ult <4 x i8> %t1, %x
  %t3 = select <4 x i1> %t2, <4 x i8> splat (i8 -1), <4 x i8> %t1
  ret <4 x i8> %t3
}

; expect: rewritten
define i8 @commuted(i8 %x, i8 %y) {
  %t1 = add i8 %y, %x
  %t2 = icmp ugt i8 %x, %t1
  %t3 = select i1 %t2, i8 -1, i8 %t1
  ret i8 %t3
}

; expect: rewritten
define i8 @more_flags(i8 %x, i8 %y) {
  %t1 = add nsw i8 %x, %y
  %t2 = icmp ult i8 %t1, %x
  %t3 = select i1 %t2, i8 -1, i8 %t1
  ret i8 %t3
}

; expect: kept. It saturates at the signed limit.
define i8 @near_miss(i8 %x, i8 %y) {
  %t1 = add i8 %x, %y
  %t2 = icmp ult i8 %t1, %x
  %t3 = select i1 %t2, i8 127, i8 %t1
  ret i8 %t3
}
