; expect: invalid. For Alive2 the target may give either zero.

define half @src() {
  ret half 0.0
}

define half @tgt() {
  %r = call half @llvm.maxnum.f16(half 0.0, half -0.0)
  ret half %r
}
