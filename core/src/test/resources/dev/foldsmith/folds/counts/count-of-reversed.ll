; ctpop(bitreverse(x)) => ctpop(x)

define i8 @src(i8 %x) {
  %t1 = call i8 @llvm.bitreverse(i8 %x)
  %t2 = call i8 @llvm.ctpop(i8 %t1)
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = call i8 @llvm.ctpop(i8 %x)
  ret i8 %t1
}

; expect: rewritten
define i16 @other_type(i16 %x) {
  %t1 = call i16 @llvm.bitreverse(i16 %x)
  %t2 = call i16 @llvm.ctpop(i16 %t1)
  ret i16 %t2
}

; expect: rewritten
define i32 @other_type_2(i32 %x) {
  %t1 = call i32 @llvm.bitreverse(i32 %x)
  %t2 = call i32 @llvm.ctpop(i32 %t1)
  ret i32 %t2
}

; expect: kept. The ends change places.
define i8 @near_miss(i8 %x) {
  %t1 = call i8 @llvm.bitreverse(i8 %x)
  %t2 = call i8 @llvm.ctlz(i8 %t1, i1 false)
  ret i8 %t2
}
