; expect: invalid. Arithmetic may change a NaN's payload, so it cannot be added.

define float @src(float %x) {
  ret float %x
}

define float @tgt(float %x) {
  %r = fmul float %x, 1.0
  ret float %r
}
