; ctpop(x) == 0 => x == 0

define i1 @src(i8 %x) {
  %t1 = call i8 @llvm.ctpop(i8 %x)
  %t2 = icmp eq i8 %t1, 0
  ret i1 %t2
}

define i1 @tgt(i8 %x) {
  %t1 = icmp eq i8 %x, 0
  ret i1 %t1
}

; expect: rewritten
define i1 @other_type(i32 %x) {
  %t1 = call i32 @llvm.ctpop(i32 %x)
  %t2 = icmp eq i32 %t1, 0
  ret i1 %t2
}

; expect: rewritten
define i1 @other_type_2(i21 %x) {
  %t1 = call i21 @llvm.ctpop(i21 %x)
  %t2 = icmp eq i21 %t1, 0
  ret i1 %t2
}

; expect: kept. Any power of two passes.
define i1 @near_miss(i8 %x) {
  %t1 = call i8 @llvm.ctpop(i8 %x)
  %t2 = icmp eq i8 %t1, 1
  ret i1 %t2
}
