; scmp(x, y) <s 0 => x <s y

define i1 @src(i8 %x, i8 %y) {
  %t1 = call i8 @llvm.scmp(i8 %x, i8 %y)
  %t2 = icmp slt i8 %t1, 0
  ret i1 %t2
}

define i1 @tgt(i8 %x, i8 %y) {
  %t1 = icmp slt i8 %x, %y
  ret i1 %t1
}

; expect: rewritten
define i1 @other_type(i32 %x, i32 %y) {
  %t1 = call i32 @llvm.scmp(i32 %x, i32 %y)
  %t2 = icmp slt i32 %t1, 0
  ret i1 %t2
}

; expect: rewritten
define i1 @other_type_2(i16 %x, i16 %y) {
  %t1 = call i16 @llvm.scmp(i16 %x, i16 %y)
  %t2 = icmp slt i16 %t1, 0
  ret i1 %t2
}

; expect: kept. Equal values pass too.
define i1 @near_miss(i8 %x, i8 %y) {
  %t1 = call i8 @llvm.scmp(i8 %x, i8 %y)
  %t2 = icmp slt i8 %t1, 1
  ret i1 %t2
}
