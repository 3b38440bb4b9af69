; smin(smax(x, C1), C2) => C2, where C2 <=s C1

define i8 @src(i8 %x) {
  %t1 = call i8 @llvm.smax(i8 %x, i8 40)
  %t2 = call i8 @llvm.smin(i8 %t1, i8 12)
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  ret i8 12
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = call i8 @llvm.smax(i8 %x, i8 -3)
  %t2 = call i8 @llvm.smin(i8 %t1, i8 -50)
  ret i8 %t2
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = call i32 @llvm.smax(i32 %x, i32 7000)
  %t2 = call i32 @llvm.smin(i32 %t1, i32 12)
  ret i32 %t2
}

; expect: kept. The range has two values.
define i8 @near_miss(i8 %x) {
  %t1 = call i8 @llvm.smax(i8 %x, i8 40)
  %t2 = call i8 @llvm.smin(i8 %t1, i8 41)
  ret i8 %t2
}
