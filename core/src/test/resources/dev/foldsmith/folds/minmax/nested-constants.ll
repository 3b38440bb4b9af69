; umin(umin(x, C1), C2) => umin(x, umin(C1, C2))

define i8 @src(i8 %x) {
  %t1 = call i8 @llvm.umin(i8 %x, i8 90)
  %t2 = call i8 @llvm.umin(i8 %t1, i8 35)
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = call i8 @llvm.umin(i8 %x, i8 35)
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = call i8 @llvm.umin(i8 %x, i8 60)
  %t2 = call i8 @llvm.umin(i8 %t1, i8 7)
  ret i8 %t2
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = call i32 @llvm.umin(i32 %x, i32 9000)
  %t2 = call i32 @llvm.umin(i32 %t1, i32 35)
  ret i32 %t2
}

; expect: rewritten
; gap: the rule keeps the order of the constants
define i8 @other_constants_2(i8 %x) {
  %t1 = call i8 @llvm.umin(i8 %x, i8 12)
  %t2 = call i8 @llvm.umin(i8 %t1, i8 100)
  ret i8 %t2
}

; expect: kept. The first is signed.
define i8 @near_miss(i8 %x) {
  %t1 = call i8 @llvm.smin(i8 %x, i8 20)
  %t2 = call i8 @llvm.umin(i8 %t1, i8 35)
  ret i8 %t2
}
