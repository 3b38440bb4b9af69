; expect: unknown. What reassoc allows is only approximated.
; reason: approximated

define float @src(float %x) {
  %a = fadd reassoc float %x, 1.0
  %r = fadd reassoc float %a, 1.0
  ret float %r
}

define float @tgt(float %x) {
  %r = fadd float %x, 2.0
  ret float %r
}
