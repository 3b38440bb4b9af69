; usub.sat(x, y) == 0 => x <=u y

define i1 @src(i8 %x, i8 %y) {
  %t1 = call i8 @llvm.usub.sat(i8 %x, i8 %y)
  %t2 = icmp eq i8 %t1, 0
  ret i1 %t2
}

define i1 @tgt(i8 %x, i8 %y) {
  %t1 = icmp ule i8 %x, %y
  ret i1 %t1
}

; expect: rewritten
define i1 @other_type(i32 %x, i32 %y) {
  %t1 = call i32 @llvm.usub.sat(i32 %x, i32 %y)
  %t2 = icmp eq i32 %t1, 0
  ret i1 %t2
}

; expect: rewritten
define i1 @other_type_2(i9 %x, i9 %y) {
  %t1 = call i9 @llvm.usub.sat(i9 %x, i9 %y)
  %t2 = icmp eq i9 %t1, 0
  ret i1 %t2
}

; expect: kept. Only equal values pass.
define i1 @near_miss(i8 %x, i8 %y) {
  %t1 = call i8 @llvm.ssub.sat(i8 %x, i8 %y)
  %t2 = icmp eq i8 %t1, 0
  ret i1 %t2
}
