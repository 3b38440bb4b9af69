; uadd.with.overflow(x, C) overflows => x >u ~C

define i1 @src(i8 %x) {
  %t1 = call { i8, i1 } @llvm.uadd.with.overflow(i8 %x, i8 40)
  %t2 = extractvalue { i8, i1 } %t1, 1
  ret i1 %t2
}

define i1 @tgt(i8 %x) {
  %t1 = icmp ugt i8 %x, -41
  ret i1 %t1
}

; expect: rewritten
define i1 @other_constants(i8 %x) {
  %t1 = call { i8, i1 } @llvm.uadd.with.overflow(i8 %x, i8 3)
  %t2 = extractvalue { i8, i1 } %t1, 1
  ret i1 %t2
}

; expect: rewritten
define i1 @other_type(i32 %x) {
  %t1 = call { i32, i1 } @llvm.uadd.with.overflow(i32 %x, i32 100000)
  %t2 = extractvalue { i32, i1 } %t1, 1
  ret i1 %t2
}

; expect: kept. The overflow is signed.
define i1 @near_miss(i8 %x) {
  %t1 = call { i8, i1 } @llvm.sadd.with.overflow(i8 %x, i8 40)
  %t2 = extractvalue { i8, i1 } %t1, 1
  ret i1 %t2
}
