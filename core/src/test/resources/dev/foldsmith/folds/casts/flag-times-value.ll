; zext(c) * x => c ? x : 0

define i8 @src(i1 %c, i8 %x) {
  %t1 = zext i1 %c to i8
  %t2 = mul i8 %t1, %x
  ret i8 %t2
}

define i8 @tgt(i1 %c, i8 %x) {
  %t1 = select i1 %c, i8 %x, i8 0
  ret i8 %t1
}

; expect: rewritten
define i32 @other_type(i1 %c, i32 %x) {
  %t1 = zext i1 %c to i32
  %t2 = mul i32 %t1, %x
  ret i32 %t2
}

; expect: rewritten
define i12 @other_type_2(i1 %c, i12 %x) {
  %t1 = zext i1 %c to i12
  %t2 = mul i12 %t1, %x
  ret i12 %t2
}

; expect: rewritten
define i8 @commuted(i1 %c, i8 %x) {
  %t1 = zext i1 %c to i8
  %t2 = mul i8 %x, %t1
  ret i8 %t2
}

; expect: rewritten
define i8 @more_flags(i1 %c, i8 %x) {
  %t1 = zext i1 %c to i8
  %t2 = mul nsw i8 %t1, %x
  ret i8 %t2
}

; expect: kept. The factor is -1.
define i8 @near_miss(i1 %c, i8 %x) {
  %t1 = sext i1 %c to i8
  %t2 = mul i8 %t1, %x
  ret i8 %t2
}
