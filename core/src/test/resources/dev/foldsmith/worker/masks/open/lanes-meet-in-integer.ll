; expect: unsupported. Lanes that meet are not proved one by one.
; The pair is right where both lanes pick alike, and wrong for the instance's own mask.

define <2 x i8> @src(<2 x i8> %x, <2 x i8> %y) {
  %a = shufflevector <2 x i8> %x, <2 x i8> poison, <2 x i32> <i32 0, i32 1> ; open [0..1, 0..1]
  %w = bitcast <2 x i8> %a to i16
  %s = call i16 @llvm.bswap(i16 %w)
  %r = bitcast i16 %s to <2 x i8>
  ret <2 x i8> %r
}

define <2 x i8> @tgt(<2 x i8> %x, <2 x i8> %y) {
  %r = shufflevector <2 x i8> %x, <2 x i8> poison, <2 x i32> <i32 0, i32 1> ; open [0..1, 0..1]
  ret <2 x i8> %r
}
