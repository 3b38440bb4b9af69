; bitreverse(x) == C => x == bitreverse(C)

define i1 @src(i8 %x) {
  %t1 = call i8 @llvm.bitreverse(i8 %x)
  %t2 = icmp eq i8 %t1, 19
  ret i1 %t2
}

define i1 @tgt(i8 %x) {
  %t1 = icmp eq i8 %x, -56
  ret i1 %t1
}

; expect: rewritten
define i1 @other_constants(i8 %x) {
  %t1 = call i8 @llvm.bitreverse(i8 %x)
  %t2 = icmp eq i8 %t1, 100
  ret i1 %t2
}

; expect: rewritten
define i1 @other_type(i32 %x) {
  %t1 = call i32 @llvm.bitreverse(i32 %x)
  %t2 = icmp eq i32 %t1, 12345
  ret i1 %t2
}

; expect: kept. The order is not kept.
define i1 @near_miss(i8 %x) {
  %t1 = call i8 @llvm.bitreverse(i8 %x)
  %t2 = icmp ult i8 %t1, 19
  ret i1 %t2
}
