; expect: valid-noundef. An operation chooses its NaN once.

define float @src(float %x) {
  %m = call float @llvm.minimum.f32(float %x, float %x)
  %c = fcmp ogt float %m, 0.0
  %r = select i1 %c, float %m, float 1.0
  ret float %r
}

define float @tgt(float %x) {
  %c = fcmp ogt float %x, 0.0
  %r = select i1 %c, float %x, float 1.0
  ret float %r
}
