; Table 9 of the LPG paper: 2x - 1 is zero at exactly one float.
define i1 @src(float %x) {
  %twice = fmul float %x, 2.0
  %sum = fadd float %twice, -1.0
  %zero = fcmp oeq float %sum, 0.0
  ret i1 %zero
}

define i1 @tgt(float %x) {
  %half = fcmp oeq float %x, 0.5
  ret i1 %half
}
