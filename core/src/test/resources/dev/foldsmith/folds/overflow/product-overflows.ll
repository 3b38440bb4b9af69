; umul.with.overflow(x, C) overflows => x >u UMAX / C

define i1 @src(i8 %x) {
  %t1 = call { i8, i1 } @llvm.umul.with.overflow(i8 %x, i8 10)
  %t2 = extractvalue { i8, i1 } %t1, 1
  ret i1 %t2
}

define i1 @tgt(i8 %x) {
  %t1 = icmp ugt i8 %x, 25
  ret i1 %t1
}

; expect: rewritten
define i1 @other_constants(i8 %x) {
  %t1 = call { i8, i1 } @llvm.umul.with.overflow(i8 %x, i8 3)
  %t2 = extractvalue { i8, i1 } %t1, 1
  ret i1 %t2
}

; expect: rewritten
define i1 @other_type(i16 %x) {
  %t1 = call { i16, i1 } @llvm.umul.with.overflow(i16 %x, i16 100)
  %t2 = extractvalue { i16, i1 } %t1, 1
  ret i1 %t2
}

; expect: kept. The overflow is signed.
define i1 @near_miss(i8 %x) {
  %t1 = call { i8, i1 } @llvm.smul.with.overflow(i8 %x, i8 10)
  %t2 = extractvalue { i8, i1 } %t1, 1
  ret i1 %t2
}
