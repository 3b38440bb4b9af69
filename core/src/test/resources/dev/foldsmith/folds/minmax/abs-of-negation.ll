; abs(-x) => abs(x)

define i8 @src(i8 %x) {
  %t1 = sub i8 0, %x
  %t2 = call i8 @llvm.abs(i8 %t1, i1 false)
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = call i8 @llvm.abs(i8 %x, i1 false)
  ret i8 %t1
}

; expect: rewritten
define i64 @other_type(i64 %x) {
  %t1 = sub i64 0, %x
  %t2 = call i64 @llvm.abs(i64 %t1, i1 false)
  ret i64 %t2
}

; expect: rewritten
define <4 x i8> @other_lanes(<4 x i8> %x) {
  %t1 = sub <4 x i8> zeroinitializer, %x
  %t2 = call <4 x i8> @llvm.abs(<4 x i8> %t1, i1 false)
  ret <4 x i8> %t2
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
  %t1 = sub nsw i8 0, %x
  %t2 = call i8 @llvm.abs(i8 %t1, i1 false)
  ret i8 %t2
}

; expect: kept. Off by one.
define i8 @near_miss(i8 %x) {
  %t1 = xor i8 %x, -1
  %t2 = call i8 @llvm.abs(i8 %t1, i1 false)
  ret i8 %t2
}
