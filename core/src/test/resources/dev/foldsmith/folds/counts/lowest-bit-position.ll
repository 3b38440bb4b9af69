; cttz(x & -x) => cttz(x)

define i8 @src(i8 %x) {
  %t1 = sub i8 0, %x
  %t2 = and i8 %x, %t1
  %t3 = call i8 @llvm.cttz(i8 %t2, i1 false)
  ret i8 %t3
}

define i8 @tgt(i8 %x) {
  %t1 = call i8 @llvm.cttz(i8 %x, i1 false)
  ret i8 %t1
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = sub i32 0, %x
  %t2 = and i32 %x, %t1
  %t3 = call i32 @llvm.cttz(i32 %t2, i1 false)
  ret i32 %t3
}

; expect: rewritten
define i6 @other_type_2(i6 %x) {
  %t1 = sub i6 0, %x
  %t2 = and i6 %x, %t1
  %t3 = call i6 @llvm.cttz(i6 %t2, i1 false)
  ret i6 %t3
}

; expect: rewritten
define i8 @commuted(i8 %x) {
  %t1 = sub i8 0, %x
  %t2 = and i8 %t1, %x
  %t3 = call i8 @llvm.cttz(i8 %t2, i1 false)
  ret i8 %t3
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
  %t1 = sub nsw i8 0, %x
  %t2 = and i8 %x, %t1
  %t3 = call i8 @llvm.cttz(i8 %t2, i1 false)
  ret i8 %t3
}

; expect: kept. The lowest bit is cleared.
define i8 @near_miss(i8 %x) {
  %t1 = sub i8 %x, 1
  %t2 = and i8 %x, %t1
  %t3 = call i8 @llvm.cttz(i8 %t2, i1 false)
  ret i8 %t3
}
