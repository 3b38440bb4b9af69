; sext(x) <s sext(y) => x <s y

define i1 @src(i8 %x, i8 %y) {
  %t1 = sext i8 %x to i32
  %t2 = sext i8 %y to i32
  %t3 = icmp slt i32 %t1, %t2
  ret i1 %t3
}

define i1 @tgt(i8 %x, i8 %y) {
  %t1 = icmp slt i8 %x, %y
  ret i1 %t1
}

; expect: rewritten
define i1 @other_type(i16 %x, i16 %y) {
  %t1 = sext i16 %x to i64
  %t2 = sext i16 %y to i64
  %t3 = icmp slt i64 %t1, %t2
  ret i1 %t3
}

; expect: rewritten
define i1 @other_type_2(i5 %x, i5 %y) {
  %t1 = sext i5 %x to i9
  %t2 = sext i5 %y to i9
  %t3 = icmp slt i9 %t1, %t2
  ret i1 %t3
}

; expect: rewritten
define i1 @commuted(i8 %x, i8 %y) {
  %t1 = sext i8 %y to i32
  %t2 = sext i8 %x to i32
  %t3 = icmp sgt i32 %t1, %t2
  ret i1 %t3
}

; expect: kept. One is unsigned.
define i1 @near_miss(i8 %x, i8 %y) {
  %t1 = zext i8 %x to i32
  %t2 = sext i8 %y to i32
  %t3 = icmp slt i32 %t1, %t2
  ret i1 %t3
}
