; x <s y ? x : y => smin(x, y)

define i8 @src(i8 %x, i8 %y) {
  %t1 = icmp slt i8 %x, %y
  %t2 = select i1 %t1, i8 %x, i8 %y
  ret i8 %t2
}

define i8 @tgt(i8 %x, i8 %y) {
  %t1 = call i8 @llvm.smin(i8 %x, i8 %y)
  ret i8 %t1
}

; expect: rewritten
define i32 @other_type(i32 %x, i32 %y) {
  %t1 = icmp slt i32 %x, %y
  %t2 = select i1 %t1, i32 %x, i32 %y
  ret i32 %t2
}

; expect: rewritten
define <4 x i8> @other_lanes(<4 x i8> %x, <4 x i8> %y) {
  %t1 = icmp slt <4 x i8> %x, %y
  %t2 = select <4 x i1> %t1, <4 x i8> %x, <4 x i8> %y
  ret <4 x i8> %t2
}

; expect: rewritten
define i8 @commuted(i8 %x, i8 %y) {
  %t1 = icmp sgt i8 %y, %x
  %t2 = select i1 %t1, i8 %x, i8 %y
  ret i8 %t2
}

; expect: kept. The comparison is unsigned.
define i8 @near_miss(i8 %x, i8 %y) {
  %t1 = icmp ult i8 %x, %y
  %t2 = select i1 %t1, i8 %x, i8 %y
  ret i8 %t2
}
