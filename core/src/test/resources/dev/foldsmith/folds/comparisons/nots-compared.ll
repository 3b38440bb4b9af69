; ~x <s ~y => y <s x

define i1 @src(i8 %x, i8 %y) {
  %t1 = xor i8 %x, -1
  %t2 = xor i8 %y, -1
  %t3 = icmp slt i8 %t1, %t2
  ret i1 %t3
}

define i1 @tgt(i8 %x, i8 %y) {
  %t1 = icmp slt i8 %y, %x
  ret i1 %t1
}

; expect: rewritten
define i1 @other_type(i16 %x, i16 %y) {
  %t1 = xor i16 %x, -1
  %t2 = xor i16 %y, -1
  %t3 = icmp slt i16 %t1, %t2
  ret i1 %t3
}

; expect: rewritten
define i1 @other_type_2(i33 %x, i33 %y) {
  %t1 = xor i33 %x, -1
  %t2 = xor i33 %y, -1
  %t3 = icmp slt i33 %t1, %t2
  ret i1 %t3
}

; expect: rewritten
define i1 @commuted(i8 %x, i8 %y) {
  %t1 = xor i8 %y, -1
  %t2 = xor i8 %x, -1
  %t3 = icmp sgt i8 %t1, %t2
  ret i1 %t3
}

; expect: kept. The least value is its own negation.
define i1 @near_miss(i8 %x, i8 %y) {
  %t1 = sub i8 0, %x
  %t2 = sub i8 0, %y
  %t3 = icmp slt i8 %t1, %t2
  ret i1 %t3
}
