; expect: invalid. A third has no exact inverse.

define half @src(half %x) {
  %r = fdiv half %x, 3.0
  ret half %r
}

define half @tgt(half %x) {
  %r = fmul half %x, 0xH3555
  ret half %r
}
