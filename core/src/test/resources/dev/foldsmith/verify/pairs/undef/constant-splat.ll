; expect: unknown. Each lane may read another value.

define i8 @src() {
  ret i8 0
}

define i8 @tgt() {
  %s = shufflevector <2 x i8> undef, <2 x i8> poison, <2 x i32> zeroinitializer
  %b = bitcast <2 x i8> %s to i16
  %u = urem i16 %b, 257
  %r = trunc i16 %u to i8
  ret i8 %r
}
