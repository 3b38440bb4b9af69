; x - (x /u y) * y => x %u y

define i8 @src(i8 %x, i8 %y) {
  %t1 = udiv i8 %x, %y
  %t2 = mul i8 %t1, %y
  %t3 = sub i8 %x, %t2
  ret i8 %t3
}

define i8 @tgt(i8 %x, i8 %y) {
  %t1 = urem i8 %x, %y
  ret i8 %t1
}

; expect: rewritten
define i6 @other_type(i6 %x, i6 %y) {
  %t1 = udiv i6 %x, %y
  %t2 = mul i6 %t1, %y
  %t3 = sub i6 %x, %t2
  ret i6 %t3
}

; expect: rewritten
define i16 @other_type_2(i16 %x, i16 %y) {
  %t1 = udiv i16 %x, %y
  %t2 = mul i16 %t1, %y
  %t3 = sub i16 %x, %t2
  ret i16 %t3
}

; expect: rewritten
define i8 @commuted(i8 %x, i8 %y) {
  %t1 = udiv i8 %x, %y
  %t2 = mul i8 %y, %t1
  %t3 = sub i8 %x, %t2
  ret i8 %t3
}

; expect: rewritten
define i8 @more_flags(i8 %x, i8 %y) {
  %t1 = udiv i8 %x, %y
  %t2 = mul i8 %t1, %y
  %t3 = sub nsw i8 %x, %t2
  ret i8 %t3
}

; expect: kept. The quotient is signed.
define i8 @near_miss(i8 %x, i8 %y) {
  %t1 = sdiv i8 %x, %y
  %t2 = mul i8 %t1, %y
  %t3 = sub i8 %x, %t2
  ret i8 %t3
}
