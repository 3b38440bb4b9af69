; smin(x, y) + smax(x, y) => x + y

define i8 @src(i8 %x, i8 %y) {
  %t1 = call i8 @llvm.smin(i8 %x, i8 %y)
  %t2 = call i8 @llvm.smax(i8 %x, i8 %y)
  %t3 = add i8 %t1, %t2
  ret i8 %t3
}

define i8 @tgt(i8 %x, i8 %y) {
  %t1 = add i8 %x, %y
  ret i8 %t1
}

; expect: rewritten
define i64 @other_type(i64 %x, i64 %y) {
  %t1 = call i64 @llvm.smin(i64 %x, i64 %y)
  %t2 = call i64 @llvm.smax(i64 %x, i64 %y)
  %t3 = add i64 %t1, %t2
  ret i64 %t3
}

; expect: rewritten
define i5 @other_type_2(i5 %x, i5 %y) {
  %t1 = call i5 @llvm.smin(i5 %x, i5 %y)
  %t2 = call i5 @llvm.smax(i5 %x, i5 %y)
  %t3 = add i5 %t1, %t2
  ret i5 %t3
}

; expect: rewritten
define i8 @commuted(i8 %x, i8 %y) {
  %t1 = call i8 @llvm.smax(i8 %y, i8 %x)
  %t2 = call i8 @llvm.smin(i8 %y, i8 %x)
  %t3 = add i8 %t1, %t2
  ret i8 %t3
}

; expect: rewritten
define i8 @more_flags(i8 %x, i8 %y) {
  %t1 = call i8 @llvm.smin(i8 %x, i8 %y)
  %t2 = call i8 @llvm.smax(i8 %x, i8 %y)
  %t3 = add nsw i8 %t1, %t2
  ret i8 %t3
}

; expect: kept. The orders differ.
define i8 @near_miss(i8 %x, i8 %y) {
  %t1 = call i8 @llvm.smin(i8 %x, i8 %y)
  %t2 = call i8 @llvm.umax(i8 %x, i8 %y)
  %t3 = add i8 %t1, %t2
  ret i8 %t3
}
