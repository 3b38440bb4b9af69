; expect: valid. It is the same sum, so no adder is needed.

define float @src(float %x, float %y) {
  %n = fneg float %y
  %r = fsub float %x, %n
  ret float %r
}

define float @tgt(float %x, float %y) {
  %r = fadd float %x, %y
  ret float %r
}
