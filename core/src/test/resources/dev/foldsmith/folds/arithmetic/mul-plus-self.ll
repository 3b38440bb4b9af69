; x * C + x => x * (C + 1)

define i8 @src(i8 %x) {
  %t1 = mul i8 %x, 22
  %t2 = add i8 %t1, %x
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = mul i8 %x, 23
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = mul i8 %x, -10
  %t2 = add i8 %t1, %x
  ret i8 %t2
}

; expect: rewritten
define i16 @other_type(i16 %x) {
  %t1 = mul i16 %x, 300
  %t2 = add i16 %t1, %x
  ret i16 %t2
}

; expect: rewritten
define i8 @commuted(i8 %x) {
  %t1 = mul i8 %x, 22
  %t2 = add i8 %x, %t1
  ret i8 %t2
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
  %t1 = mul i8 %x, 22
  %t2 = add nsw i8 %t1, %x
  ret i8 %t2
}

; expect: kept. Two values.
define i8 @near_miss(i8 %x, i8 %y) {
  %t1 = mul i8 %x, 22
  %t2 = add i8 %t1, %y
  ret i8 %t2
}
