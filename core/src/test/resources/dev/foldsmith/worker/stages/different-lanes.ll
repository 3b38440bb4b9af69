; expect: generalized. Vectors of different constants give a scalar rule.

define <4 x i32> @src(<4 x i32> %x) {
  %a = xor <4 x i32> %x, <i32 5, i32 6, i32 7, i32 8>
  %r = xor <4 x i32> %a, <i32 16, i32 32, i32 64, i32 3>
  ret <4 x i32> %r
}

define <4 x i32> @tgt(<4 x i32> %x) {
  %r = xor <4 x i32> %x, <i32 21, i32 38, i32 71, i32 11>
  ret <4 x i32> %r
}

; expect: rewritten
define i8 @scalar(i8 %x) {
  %a = xor i8 %x, 9
  %r = xor i8 %a, 77
  ret i8 %r
}
