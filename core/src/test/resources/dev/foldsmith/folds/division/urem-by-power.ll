; x %u 2^k => x & (2^k - 1)

define i8 @src(i8 %x) {
  %t1 = urem i8 %x, 32
  ret i8 %t1
}

define i8 @tgt(i8 %x) {
  %t1 = and i8 %x, 31
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = urem i8 %x, 8
  ret i8 %t1
}

; expect: rewritten
define i64 @other_type(i64 %x) {
  %t1 = urem i64 %x, 4096
  ret i64 %t1
}

; expect: kept. No power of two.
define i8 @near_miss(i8 %x) {
  %t1 = urem i8 %x, 24
  ret i8 %t1
}
