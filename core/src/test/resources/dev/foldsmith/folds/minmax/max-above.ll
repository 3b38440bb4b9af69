; smax(x, C1) >s C2 => x >s C2, where C1 <=s C2

define i1 @src(i8 %x) {
  %t1 = call i8 @llvm.smax(i8 %x, i8 5)
  %t2 = icmp sgt i8 %t1, 31
  ret i1 %t2
}

define i1 @tgt(i8 %x) {
  %t1 = icmp sgt i8 %x, 31
  ret i1 %t1
}

; expect: rewritten
define i1 @other_constants(i8 %x) {
  %t1 = call i8 @llvm.smax(i8 %x, i8 -40)
  %t2 = icmp sgt i8 %t1, -2
  ret i1 %t2
}

; expect: rewritten
define i1 @other_type(i32 %x) {
  %t1 = call i32 @llvm.smax(i32 %x, i32 5)
  %t2 = icmp sgt i32 %t1, 1000
  ret i1 %t2
}

; expect: rewritten
define i1 @other_constants_2(i8 %x) {
  %t1 = call i8 @llvm.smax(i8 %x, i8 31)
  %t2 = icmp sgt i8 %t1, 31
  ret i1 %t2
}

; expect: kept. The bound itself passes.
define i1 @near_miss(i8 %x) {
  %t1 = call i8 @llvm.smax(i8 %x, i8 32)
  %t2 = icmp sgt i8 %t1, 31
  ret i1 %t2
}
