; -x * -y => x * y

define i8 @src(i8 %x, i8 %y) {
  %t1 = sub i8 0, %x
  %t2 = sub i8 0, %y
  %t3 = mul i8 %t1, %t2
  ret i8 %t3
}

define i8 @tgt(i8 %x, i8 %y) {
  %t1 = mul i8 %x, %y
  ret i8 %t1
}

; expect: rewritten
define i16 @other_type(i16 %x, i16 %y) {
  %t1 = sub i16 0, %x
  %t2 = sub i16 0, %y
  %t3 = mul i16 %t1, %t2
  ret i16 %t3
}

; expect: rewritten
define i5 @other_type_2(i5 %x, i5 %y) {
  %t1 = sub i5 0, %x
  %t2 = sub i5 0, %y
  %t3 = mul i5 %t1, %t2
  ret i5 %t3
}

; expect: rewritten
define i8 @commuted(i8 %x, i8 %y) {
  %t1 = sub i8 0, %y
  %t2 = sub i8 0, %x
  %t3 = mul i8 %t1, %t2
  ret i8 %t3
}

; expect: rewritten
define i8 @more_flags(i8 %x, i8 %y) {
  %t1 = sub i8 0, %x
  %t2 = sub i8 0, %y
  %t3 = mul nsw i8 %t1, %t2
  ret i8 %t3
}

; expect: kept. A not is no negation.
define i8 @near_miss(i8 %x, i8 %y) {
  %t1 = sub i8 0, %x
  %t2 = xor i8 %y, -1
  %t3 = mul i8 %t1, %t2
  ret i8 %t3
}
