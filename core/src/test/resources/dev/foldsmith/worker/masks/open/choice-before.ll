; expect: unsupported. A choice before the shuffle joins the lanes.

define <2 x i8> @src(<2 x i8> %x, <2 x i8> %y) {
  %f = freeze <2 x i8> %x
  %r = shufflevector <2 x i8> %f, <2 x i8> poison, <2 x i32> <i32 0, i32 1> ; open [0..1, 0..1]
  ret <2 x i8> %r
}

define <2 x i8> @tgt(<2 x i8> %x, <2 x i8> %y) {
  %f = freeze <2 x i8> %x
  %r = shufflevector <2 x i8> %f, <2 x i8> poison, <2 x i32> <i32 0, i32 1> ; open [0..1, 0..1]
  ret <2 x i8> %r
}
