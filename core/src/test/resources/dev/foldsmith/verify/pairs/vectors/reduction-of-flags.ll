; expect: valid. A reduction of flags is a test of their bits.

define i1 @src(<4 x i1> %v) {
  %r = call i1 @llvm.vector.reduce.or.v4i1(<4 x i1> %v)
  ret i1 %r
}

define i1 @tgt(<4 x i1> %v) {
  %b = bitcast <4 x i1> %v to i4
  %r = icmp ne i4 %b, 0
  ret i1 %r
}
