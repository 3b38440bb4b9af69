; the sum of sadd.with.overflow(x, y), less y => x

define i8 @src(i8 %x, i8 %y) {
  %t1 = call { i8, i1 } @llvm.sadd.with.overflow(i8 %x, i8 %y)
  %t2 = extractvalue { i8, i1 } %t1, 0
  %t3 = sub i8 %t2, %y
  ret i8 %t3
}

define i8 @tgt(i8 %x, i8 %y) {
  ret i8 %x
}

; expect: rewritten
define i32 @other_type(i32 %x, i32 %y) {
  %t1 = call { i32, i1 } @llvm.sadd.with.overflow(i32 %x, i32 %y)
  %t2 = extractvalue { i32, i1 } %t1, 0
  %t3 = sub i32 %t2, %y
  ret i32 %t3
}

; expect: rewritten
define i64 @other_type_2(i64 %x, i64 %y) {
  %t1 = call { i64, i1 } @llvm.sadd.with.overflow(i64 %x, i64 %y)
  %t2 = extractvalue { i64, i1 } %t1, 0
  %t3 = sub i64 %t2, %y
  ret i64 %t3
}

; expect: rewritten
define i8 @more_flags(i8 %x, i8 %y) {
  %t1 = call { i8, i1 } @llvm.sadd.with.overflow(i8 %x, i8 %y)
  %t2 = extractvalue { i8, i1 } %t1, 0
  %t3 = sub nsw i8 %t2, %y
  ret i8 %t3
}

; expect: kept. y is taken off twice.
define i8 @near_miss(i8 %x, i8 %y) {
  %t1 = call { i8, i1 } @llvm.ssub.with.overflow(i8 %x, i8 %y)
  %t2 = extractvalue { i8, i1 } %t1, 0
  %t3 = sub i8 %t2, %y
  ret i8 %t3
}
