; trunc(clamp(sext(x) + sext(y), SMIN, SMAX)) => sadd.sat(x, y)

define i8 @src(i8 %x, i8 %y) {
  %t1 = sext i8 %x to i16
  %t2 = sext i8 %y to i16
  %t3 = add i16 %t1, %t2
  %t4 = call i16 @llvm.smax(i16 %t3, i16 -128)
  %t5 = call i16 @llvm.smin(i16 %t4, i16 127)
  %t6 = trunc i16 %t5 to i8
  ret i8 %t6
}

define i8 @tgt(i8 %x, i8 %y) {
  %t1 = call i8 @llvm.sadd.sat(i8 %x, i8 %y)
  ret i8 %t1
}

; expect: rewritten
define i8 @other_type(i8 %x, i8 %y) {
  %t1 = sext i8 %x to i32
  %t2 = sext i8 %y to i32
  %t3 = add i32 %t1, %t2
  %t4 = call i32 @llvm.smax(i32 %t3, i32 -128)
  %t5 = call i32 @llvm.smin(i32 %t4, i32 127)
  %t6 = trunc i32 %t5 to i8
  ret i8 %t6
}

; expect: rewritten
define i16 @other_type_2(i16 %x, i16 %y) {
  %t1 = sext i16 %x to i32
  %t2 = sext i16 %y to i32
  %t3 = add i32 %t1, %t2
  %t4 = call i32 @llvm.smax(i32 %t3, i32 -32768)
  %t5 = call i32 @llvm.smin(i32 %t4, i32 32767)
  %t6 = trunc i32 %t5 to i16
  ret i16 %t6
}

; expect: rewritten
define i8 @commuted(i8 %x, i8 %y) {
  %t1 = sext i8 %y to i16
  %t2 = sext i8 %x to i16
  %t3 = add i16 %t1, %t2
  %t4 = call i16 @llvm.smax(i16 %t3, i16 -128)
  %t5 = call i16 @llvm.smin(i16 %t4, i16 127)
  %t6 = trunc i16 %t5 to i8
  ret i8 %t6
}

; expect: rewritten
define i8 @more_flags(i8 %x, i8 %y) {
  %t1 = sext i8 %x to i16
  %t2 = sext i8 %y to i16
  %t3 = add nsw i16 %t1, %t2
  %t4 = call i16 @llvm.smax(i16 %t3, i16 -128)
  %t5 = call i16 @llvm.smin(i16 %t4, i16 127)
  %t6 = trunc i16 %t5 to i8
  ret i8 %t6
}

; expect: kept. The least value is cut off.
define i8 @near_miss(i8 %x, i8 %y) {
  %t1 = sext i8 %x to i16
  %t2 = sext i8 %y to i16
  %t3 = add i16 %t1, %t2
  %t4 = call i16 @llvm.smax(i16 %t3, i16 -127)
  %t5 = call i16 @llvm.smin(i16 %t4, i16 127)
  %t6 = trunc i16 %t5 to i8
  ret i8 %t6
}
