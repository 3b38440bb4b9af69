; W - ctpop(~x) => ctpop(x)

define i8 @src(i8 %x) {
  %t1 = xor i8 %x, -1
  %t2 = call i8 @llvm.ctpop(i8 %t1)
  %t3 = sub i8 8, %t2
  ret i8 %t3
}

define i8 @tgt(i8 %x) {
  %t1 = call i8 @llvm.ctpop(i8 %x)
  ret i8 %t1
}

; expect: rewritten
define i16 @other_type(i16 %x) {
  %t1 = xor i16 %x, -1
  %t2 = call i16 @llvm.ctpop(i16 %t1)
  %t3 = sub i16 16, %t2
  ret i16 %t3
}

; expect: rewritten
define i11 @other_type_2(i11 %x) {
  %t1 = xor i11 %x, -1
  %t2 = call i11 @llvm.ctpop(i11 %t1)
  %t3 = sub i11 11, %t2
  ret i11 %t3
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
  %t1 = xor i8 %x, -1
  %t2 = call i8 @llvm.ctpop(i8 %t1)
  %t3 = sub nsw i8 8, %t2
  ret i8 %t3
}

; expect: kept. Off by one.
define i8 @near_miss(i8 %x) {
  %t1 = xor i8 %x, -1
  %t2 = call i8 @llvm.ctpop(i8 %t1)
  %t3 = sub i8 7, %t2
  ret i8 %t3
}
