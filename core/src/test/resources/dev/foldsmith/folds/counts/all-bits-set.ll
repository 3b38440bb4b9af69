; ctpop(x) == W => x == -1

define i1 @src(i8 %x) {
  %t1 = call i8 @llvm.ctpop(i8 %x)
  %t2 = icmp eq i8 %t1, 8
  ret i1 %t2
}

define i1 @tgt(i8 %x) {
  %t1 = icmp eq i8 %x, -1
  ret i1 %t1
}

; expect: rewritten
define i1 @other_type(i32 %x) {
  %t1 = call i32 @llvm.ctpop(i32 %x)
  %t2 = icmp eq i32 %t1, 32
  ret i1 %t2
}

; expect: rewritten
define i1 @other_type_2(i13 %x) {
  %t1 = call i13 @llvm.ctpop(i13 %x)
  %t2 = icmp eq i13 %t1, 13
  ret i1 %t2
}

; expect: kept. Half of the bits.
define i1 @near_miss(i16 %x) {
  %t1 = call i16 @llvm.ctpop(i16 %x)
  %t2 = icmp eq i16 %t1, 8
  ret i1 %t2
}
