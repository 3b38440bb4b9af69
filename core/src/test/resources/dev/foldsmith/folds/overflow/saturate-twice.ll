; usub.sat(usub.sat(x, C1), C2) => usub.sat(x, uadd.sat(C1, C2))

define i8 @src(i8 %x) {
  %t1 = call i8 @llvm.usub.sat(i8 %x, i8 12)
  %t2 = call i8 @llvm.usub.sat(i8 %t1, i8 30)
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = call i8 @llvm.usub.sat(i8 %x, i8 42)
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = call i8 @llvm.usub.sat(i8 %x, i8 100)
  %t2 = call i8 @llvm.usub.sat(i8 %t1, i8 7)
  ret i8 %t2
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = call i32 @llvm.usub.sat(i32 %x, i32 90000)
  %t2 = call i32 @llvm.usub.sat(i32 %t1, i32 30)
  ret i32 %t2
}

; expect: kept. The first adds.
define i8 @near_miss(i8 %x) {
  %t1 = call i8 @llvm.uadd.sat(i8 %x, i8 12)
  %t2 = call i8 @llvm.usub.sat(i8 %t1, i8 30)
  ret i8 %t2
}
