; expect: valid. A NaN's payload passes through a wider format.

define float @src(float noundef %x) {
  %w = fpext float %x to double
  %m = fmul double %w, 1.5
  %r = fptrunc double %m to float
  ret float %r
}

define float @tgt(float noundef %x) {
  %r = fmul float %x, 1.5
  ret float %r
}
