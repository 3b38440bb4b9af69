; expect: valid. Halving is multiplying by a half.

define double @src(double %x) {
  %r = fdiv double %x, 2.0
  ret double %r
}

define double @tgt(double %x) {
  %r = fmul double %x, 0.5
  ret double %r
}
