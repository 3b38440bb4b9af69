; reduce.umax(x) == 0 => bitcast(x) == 0

define i1 @src(<4 x i8> %x) {
  %t1 = call i8 @llvm.vector.reduce.umax(<4 x i8> %x)
  %t2 = icmp eq i8 %t1, 0
  ret i1 %t2
}

define i1 @tgt(<4 x i8> %x) {
  %t1 = bitcast <4 x i8> %x to i32
  %t2 = icmp eq i32 %t1, 0
  ret i1 %t2
}

; expect: rewritten
define i1 @other_type(<4 x i16> %x) {
  %t1 = call i16 @llvm.vector.reduce.umax(<4 x i16> %x)
  %t2 = icmp eq i16 %t1, 0
  ret i1 %t2
}

; expect: rewritten
; gap: the number of lanes stays fixed
define i1 @other_lanes(<2 x i8> %x) {
  %t1 = call i8 @llvm.vector.reduce.umax(<2 x i8> %x)
  %t2 = icmp eq i8 %t1, 0
  ret i1 %t2
}

; expect: kept. One zero lane is enough.
define i1 @near_miss(<4 x i8> %x) {
  %t1 = call i8 @llvm.vector.reduce.umin(<4 x i8> %x)
  %t2 = icmp eq i8 %t1, 0
  ret i1 %t2
}
