; rotl(rotl(x, C1), C2) => rotl(x, C1 + C2)

define i8 @src(i8 %x) {
  %t1 = call i8 @llvm.fshl(i8 %x, i8 %x, i8 2)
  %t2 = call i8 @llvm.fshl(i8 %t1, i8 %t1, i8 3)
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = call i8 @llvm.fshl(i8 %x, i8 %x, i8 5)
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = call i8 @llvm.fshl(i8 %x, i8 %x, i8 7)
  %t2 = call i8 @llvm.fshl(i8 %t1, i8 %t1, i8 4)
  ret i8 %t2
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = call i32 @llvm.fshl(i32 %x, i32 %x, i32 20)
  %t2 = call i32 @llvm.fshl(i32 %t1, i32 %t1, i32 9)
  ret i32 %t2
}

; expect: kept. The first is no rotation.
define i8 @near_miss(i8 %x, i8 %y) {
  %t1 = call i8 @llvm.fshl(i8 %x, i8 %y, i8 2)
  %t2 = call i8 @llvm.fshl(i8 %t1, i8 %t1, i8 3)
  ret i8 %t2
}
