; (x + y) * (x - y) + y * y => x * x

define i4 @src(i4 %x, i4 %y) {
  %t1 = add i4 %x, %y
  %t2 = sub i4 %x, %y
  %t3 = mul i4 %t1, %t2
  %t4 = mul i4 %y, %y
  %t5 = add i4 %t3, %t4
  ret i4 %t5
}

define i4 @tgt(i4 %x, i4 %y) {
  %t1 = mul i4 %x, %x
  ret i4 %t1
}

; expect: rewritten
define i6 @other_type(i6 %x, i6 %y) {
  %t1 = add i6 %x, %y
  %t2 = sub i6 %x, %y
  %t3 = mul i6 %t1, %t2
  %t4 = mul i6 %y, %y
  %t5 = add i6 %t3, %t4
  ret i6 %t5
}

; expect: rewritten
define i8 @other_type_2(i8 %x, i8 %y) {
  %t1 = add i8 %x, %y
  %t2 = sub i8 %x, %y
  %t3 = mul i8 %t1, %t2
  %t4 = mul i8 %y, %y
  %t5 = add i8 %t3, %t4
  ret i8 %t5
}

; expect: rewritten
define i4 @commuted(i4 %x, i4 %y) {
  %t1 = mul i4 %y, %y
  %t2 = sub i4 %x, %y
  %t3 = add i4 %y, %x
  %t4 = mul i4 %t2, %t3
  %t5 = add i4 %t1, %t4
  ret i4 %t5
}

; expect: rewritten
define i4 @more_flags(i4 %x, i4 %y) {
  %t1 = add i4 %x, %y
  %t2 = sub i4 %x, %y
  %t3 = mul i4 %t1, %t2
  %t4 = mul i4 %y, %y
  %t5 = add nsw i4 %t3, %t4
  ret i4 %t5
}

; expect: kept. The squares add up.
define i4 @near_miss(i4 %x, i4 %y) {
  %t1 = add i4 %x, %y
  %t2 = sub i4 %x, %y
  %t3 = mul i4 %t1, %t2
  %t4 = mul i4 %y, %y
  %t5 = sub i4 %t3, %t4
  ret i4 %t5
}
