; expect: unsupported. Lanes that meet are not proved one by one.
; The pair is right where both lanes pick alike, and wrong for the instance's own mask.

define <2 x i8> @src(<2 x i8> %x, <2 x i8> %y) {
  %a = shufflevector <2 x i8> %x, <2 x i8> poison, <2 x i32> <i32 0, i32 1> ; open [0..1, 0..1]
  %r = shufflevector <2 x i8> %a, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  ret <2 x i8> %r
}

define <2 x i8> @tgt(<2 x i8> %x, <2 x i8> %y) {
  %r = shufflevector <2 x i8> %x, <2 x i8> poison, <2 x i32> <i32 0, i32 1> ; open [0..1, 0..1]
  ret <2 x i8> %r
}
