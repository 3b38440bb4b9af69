; method: synthesis
; target-has: fmul
; target-lacks: fneg
define float @src(float %x) {
  %product = fmul float %x, 3.0
  %negated = fneg float %product
  ret float %negated
}
