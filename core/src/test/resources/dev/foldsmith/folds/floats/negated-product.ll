; -f * C => f * -C

define half @src(half %f) {
  %t1 = fneg half %f
  %t2 = fmul half %t1, 3.0
  ret half %t2
}

define half @tgt(half %f) {
  %t1 = fmul half %f, -3.0
  ret half %t1
}

; expect: rewritten
define half @other_constants(half %f) {
  %t1 = fneg half %f
  %t2 = fmul half %t1, -0.625
  ret half %t2
}

; expect: rewritten
define float @other_type(float %f) {
  %t1 = fneg float %f
  %t2 = fmul float %t1, 10.0
  ret float %t2
}

; expect: rewritten
define half @more_flags(half %f) {
  %t1 = fneg half %f
  %t2 = fmul ninf half %t1, 3.0
  ret half %t2
}

; expect: kept. The sign is dropped.
define half @near_miss(half %f) {
  %t1 = call half @llvm.fabs(half %f)
  %t2 = fmul half %t1, 3.0
  ret half %t2
}
