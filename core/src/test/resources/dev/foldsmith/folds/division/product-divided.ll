; (x *[nuw] C1) /u C2 => x * (C1 / C2), where C2 divides C1

define i8 @src(i8 %x) {
  %t1 = mul nuw i8 %x, 21
  %t2 = udiv i8 %t1, 7
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = mul i8 %x, 3
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = mul nuw i8 %x, 30
  %t2 = udiv i8 %t1, 5
  ret i8 %t2
}

; expect: rewritten
define i16 @other_type(i16 %x) {
  %t1 = mul nuw i16 %x, 900
  %t2 = udiv i16 %t1, 9
  ret i16 %t2
}

; expect: kept. No divisor.
define i8 @near_miss(i8 %x) {
  %t1 = mul nuw i8 %x, 21
  %t2 = udiv i8 %t1, 6
  ret i8 %t2
}

; expect: kept. The product may wrap.
define i8 @near_miss_2(i8 %x) {
  %t1 = mul i8 %x, 21
  %t2 = udiv i8 %t1, 7
  ret i8 %t2
}
