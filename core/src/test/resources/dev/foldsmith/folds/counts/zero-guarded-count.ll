; x == 0 ? W : cttz[poison](x) => cttz(x)

define i8 @src(i8 %x) {
  %t1 = icmp eq i8 %x, 0
  %t2 = call i8 @llvm.cttz(i8 %x, i1 true)
  %t3 = select i1 %t1, i8 8, i8 %t2
  ret i8 %t3
}

define i8 @tgt(i8 %x) {
  %t1 = call i8 @llvm.cttz(i8 %x, i1 false)
  ret i8 %t1
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = icmp eq i32 %x, 0
  %t2 = call i32 @llvm.cttz(i32 %x, i1 true)
  %t3 = select i1 %t1, i32 32, i32 %t2
  ret i32 %t3
}

; expect: rewritten
define i24 @other_type_2(i24 %x) {
  %t1 = icmp eq i24 %x, 0
  %t2 = call i24 @llvm.cttz(i24 %x, i1 true)
  %t3 = select i1 %t1, i24 24, i24 %t2
  ret i24 %t3
}

; expect: kept. Zero gives another count.
define i8 @near_miss(i8 %x) {
  %t1 = icmp eq i8 %x, 0
  %t2 = call i8 @llvm.cttz(i8 %x, i1 true)
  %t3 = select i1 %t1, i8 7, i8 %t2
  ret i8 %t3
}
