; ~smax(~x, ~y) => smin(x, y)

define i8 @src(i8 %x, i8 %y) {
  %t1 = xor i8 %x, -1
  %t2 = xor i8 %y, -1
  %t3 = call i8 @llvm.smax(i8 %t1, i8 %t2)
  %t4 = xor i8 %t3, -1
  ret i8 %t4
}

define i8 @tgt(i8 %x, i8 %y) {
  %t1 = call i8 @llvm.smin(i8 %x, i8 %y)
  ret i8 %t1
}

; expect: rewritten
define i16 @other_type(i16 %x, i16 %y) {
  %t1 = xor i16 %x, -1
  %t2 = xor i16 %y, -1
  %t3 = call i16 @llvm.smax(i16 %t1, i16 %t2)
  %t4 = xor i16 %t3, -1
  ret i16 %t4
}

; expect: rewritten
define i64 @other_type_2(i64 %x, i64 %y) {
  %t1 = xor i64 %x, -1
  %t2 = xor i64 %y, -1
  %t3 = call i64 @llvm.smax(i64 %t1, i64 %t2)
  %t4 = xor i64 %t3, -1
  ret i64 %t4
}

; expect: rewritten
define i8 @commuted(i8 %x, i8 %y) {
  %t1 = xor i8 %y, -1
  %t2 = xor i8 %x, -1
  %t3 = call i8 @llvm.smax(i8 %t1, i8 %t2)
  %t4 = xor i8 %t3, -1
  ret i8 %t4
}

; expect: kept. The least value is its own negation.
define i8 @near_miss(i8 %x, i8 %y) {
  %t1 = sub i8 0, %x
  %t2 = sub i8 0, %y
  %t3 = call i8 @llvm.smax(i8 %t1, i8 %t2)
  %t4 = sub i8 0, %t3
  ret i8 %t4
}
