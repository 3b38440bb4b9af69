; umax(x, umin(x, y)) => x

define i8 @src(i8 %x, i8 %y) {
  %t1 = call i8 @llvm.umin(i8 %x, i8 %y)
  %t2 = call i8 @llvm.umax(i8 %x, i8 %t1)
  ret i8 %t2
}

define i8 @tgt(i8 %x, i8 %y) {
  ret i8 %x
}

; expect: rewritten
define i32 @other_type(i32 %x, i32 %y) {
  %t1 = call i32 @llvm.umin(i32 %x, i32 %y)
  %t2 = call i32 @llvm.umax(i32 %x, i32 %t1)
  ret i32 %t2
}

; expect: rewritten
define <2 x i8> @other_lanes(<2 x i8> %x, <2 x i8> %y) {
  %t1 = call <2 x i8> @llvm.umin(<2 x i8> %x, <2 x i8> %y)
  %t2 = call <2 x i8> @llvm.umax(<2 x i8> %x, <2 x i8> %t1)
  ret <2 x i8> %t2
}

; expect: rewritten
define i8 @commuted(i8 %x, i8 %y) {
  %t1 = call i8 @llvm.umin(i8 %y, i8 %x)
  %t2 = call i8 @llvm.umax(i8 %t1, i8 %x)
  ret i8 %t2
}

; expect: kept. The orders differ.
define i8 @near_miss(i8 %x, i8 %y) {
  %t1 = call i8 @llvm.smin(i8 %x, i8 %y)
  %t2 = call i8 @llvm.umax(i8 %x, i8 %t1)
  ret i8 %t2
}
