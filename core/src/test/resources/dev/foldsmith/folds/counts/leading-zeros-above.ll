; ctlz(x) >u C => x <u 1 << (W - 1 - C)

define i1 @src(i8 %x) {
  %t1 = call i8 @llvm.ctlz(i8 %x, i1 false)
  %t2 = icmp ugt i8 %t1, 2
  ret i1 %t2
}

define i1 @tgt(i8 %x) {
  %t1 = icmp ult i8 %x, 32
  ret i1 %t1
}

; expect: rewritten
define i1 @other_constants(i8 %x) {
  %t1 = call i8 @llvm.ctlz(i8 %x, i1 false)
  %t2 = icmp ugt i8 %t1, 5
  ret i1 %t2
}

; expect: rewritten
define i1 @other_type(i32 %x) {
  %t1 = call i32 @llvm.ctlz(i32 %x, i1 false)
  %t2 = icmp ugt i32 %t1, 19
  ret i1 %t2
}

; expect: kept. The other end.
define i1 @near_miss(i8 %x) {
  %t1 = call i8 @llvm.cttz(i8 %x, i1 false)
  %t2 = icmp ugt i8 %t1, 2
  ret i1 %t2
}
