; a load within a memset => the byte, repeated

define i16 @src(ptr %p) {
  call void @llvm.memset(ptr %p, i8 7, i64 4, i1 false)
  %t1 = load i16, ptr %p, align 1
  ret i16 %t1
}

define i16 @tgt(ptr %p) {
  call void @llvm.memset(ptr %p, i8 7, i64 4, i1 false)
  ret i16 1799
}

; expect: rewritten
; gap: the byte, the length and the width stay fixed
define i16 @other_constants(ptr %p) {
  call void @llvm.memset(ptr %p, i8 90, i64 4, i1 false)
  %t1 = load i16, ptr %p, align 1
  ret i16 %t1
}

; expect: rewritten
; gap: the byte, the length and the width stay fixed
define i32 @other_type(ptr %p) {
  call void @llvm.memset(ptr %p, i8 7, i64 4, i1 false)
  %t1 = load i32, ptr %p, align 1
  ret i32 %t1
}

; expect: rewritten
; gap: the byte, the length and the width stay fixed
define i16 @other_constants_2(ptr %p) {
  call void @llvm.memset(ptr %p, i8 7, i64 8, i1 false)
  %t1 = load i16, ptr %p, align 1
  ret i16 %t1
}

; expect: kept. One byte is not set.
define i16 @near_miss(ptr %p) {
  call void @llvm.memset(ptr %p, i8 7, i64 1, i1 false)
  %t1 = load i16, ptr %p, align 1
  ret i16 %t1
}
