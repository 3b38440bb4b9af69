; expect: valid. Adding +0 changes nothing where signed zeros do not matter.

define float @src(float %x) {
  %r = fadd nsz float %x, 0.0
  ret float %r
}

define float @tgt(float %x) {
  ret float %x
}
