; expect: generalized. Each lane of the last mask takes the picks that give the same result.

define <2 x i8> @src(<2 x i8> %x, <2 x i8> %y) {
  %a = shufflevector <2 x i8> %x, <2 x i8> poison, <2 x i32> <i32 0, i32 0>
  %b = shufflevector <2 x i8> %y, <2 x i8> poison, <2 x i32> <i32 1, i32 1>
  %r = shufflevector <2 x i8> %a, <2 x i8> %b, <2 x i32> <i32 1, i32 2>
  ret <2 x i8> %r
}

define <2 x i8> @tgt(<2 x i8> %x, <2 x i8> %y) {
  %r = shufflevector <2 x i8> %x, <2 x i8> %y, <2 x i32> <i32 0, i32 3>
  ret <2 x i8> %r
}
