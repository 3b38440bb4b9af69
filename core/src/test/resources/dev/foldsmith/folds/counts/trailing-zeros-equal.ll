; cttz(x) == C => (x & (2^(C+1) - 1)) == 2^C

define i1 @src(i8 %x) {
  %t1 = call i8 @llvm.cttz(i8 %x, i1 false)
  %t2 = icmp eq i8 %t1, 3
  ret i1 %t2
}

define i1 @tgt(i8 %x) {
  %t1 = and i8 %x, 15
  %t2 = icmp eq i8 %t1, 8
  ret i1 %t2
}

; expect: rewritten
define i1 @other_constants(i8 %x) {
  %t1 = call i8 @llvm.cttz(i8 %x, i1 false)
  %t2 = icmp eq i8 %t1, 5
  ret i1 %t2
}

; expect: rewritten
define i1 @other_type(i32 %x) {
  %t1 = call i32 @llvm.cttz(i32 %x, i1 false)
  %t2 = icmp eq i32 %t1, 17
  ret i1 %t2
}

; expect: kept. The other end.
define i1 @near_miss(i8 %x) {
  %t1 = call i8 @llvm.ctlz(i8 %x, i1 false)
  %t2 = icmp eq i8 %t1, 3
  ret i1 %t2
}
