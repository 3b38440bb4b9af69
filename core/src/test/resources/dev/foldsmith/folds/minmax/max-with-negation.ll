; smax(x, -x) => abs(x)

define i8 @src(i8 %x) {
  %t1 = sub i8 0, %x
  %t2 = call i8 @llvm.smax(i8 %x, i8 %t1)
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = call i8 @llvm.abs(i8 %x, i1 false)
  ret i8 %t1
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = sub i32 0, %x
  %t2 = call i32 @llvm.smax(i32 %x, i32 %t1)
  ret i32 %t2
}

; expect: rewritten
define i7 @other_type_2(i7 %x) {
  %t1 = sub i7 0, %x
  %t2 = call i7 @llvm.smax(i7 %x, i7 %t1)
  ret i7 %t2
}

; expect: rewritten
define i8 @commuted(i8 %x) {
  %t1 = sub i8 0, %x
  %t2 = call i8 @llvm.smax(i8 %t1, i8 %x)
  ret i8 %t2
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
  %t1 = sub nsw i8 0, %x
  %t2 = call i8 @llvm.smax(i8 %x, i8 %t1)
  ret i8 %t2
}

; expect: kept. That is the negative one.
define i8 @near_miss(i8 %x) {
  %t1 = sub i8 0, %x
  %t2 = call i8 @llvm.umax(i8 %x, i8 %t1)
  ret i8 %t2
}
