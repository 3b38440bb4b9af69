; expect: refused. Targets are found for integers only.
; method: synthesis

define float @src(float %x) {
  %r = fneg float %x
  ret float %r
}
