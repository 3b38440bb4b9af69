; expect: refused. The test puts picks that do not fit the shuffle after its mask.

define <2 x i8> @src(<2 x i8> %x, <2 x i8> %y) {
  %r = shufflevector <2 x i8> %x, <2 x i8> %y, <2 x i32> <i32 0, i32 1>
  ret <2 x i8> %r
}

define <2 x i8> @tgt(<2 x i8> %x, <2 x i8> %y) {
  ret <2 x i8> %x
}
