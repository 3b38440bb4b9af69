; rule: y - -extractelement(load(x, align 8), 0) => load(x, align 8) + y

define float @src(ptr %p) {
  %v = load <2 x float>, ptr %p, align 8
  %e = extractelement <2 x float> %v, i64 0
  %n = fneg float %e
  %r = fsub float 2.0, %n
  ret float %r
}

define float @tgt(ptr %p) {
  %e = load float, ptr %p, align 8
  %r = fadd float %e, 2.0
  ret float %r
}
