; expect: unsupported. What reassoc allows is never proved of a target.

define float @src(float %x, float %y) {
  %r = fadd float %x, %y
  ret float %r
}

define float @tgt(float %x, float %y) {
  %r = fadd reassoc float %x, %y
  ret float %r
}
