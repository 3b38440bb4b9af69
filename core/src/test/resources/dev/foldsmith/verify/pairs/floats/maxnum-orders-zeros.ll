; expect: unknown. LangRef gives +0.0, and Alive2 either zero.
; reason: order -0.0 below +0.0

define half @src() {
  %r = call half @llvm.maxnum.f16(half 0.0, half -0.0)
  ret half %r
}

define half @tgt() {
  ret half -0.0
}
