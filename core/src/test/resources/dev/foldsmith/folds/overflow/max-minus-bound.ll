; umax(x, C) - C => usub.sat(x, C)

define i8 @src(i8 %x) {
  %t1 = call i8 @llvm.umax(i8 %x, i8 25)
  %t2 = add i8 %t1, -25
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = call i8 @llvm.usub.sat(i8 %x, i8 25)
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = call i8 @llvm.umax(i8 %x, i8 100)
  %t2 = add i8 %t1, -100
  ret i8 %t2
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = call i32 @llvm.umax(i32 %x, i32 5000)
  %t2 = add i32 %t1, -5000
  ret i32 %t2
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
  %t1 = call i8 @llvm.umax(i8 %x, i8 25)
  %t2 = add nsw i8 %t1, -25
  ret i8 %t2
}

; expect: kept. Off by one.
define i8 @near_miss(i8 %x) {
  %t1 = call i8 @llvm.umax(i8 %x, i8 25)
  %t2 = add i8 %t1, -24
  ret i8 %t2
}
