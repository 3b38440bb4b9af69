; f / 2^k => f * 2^-k

define half @src(half %f) {
  %t1 = fdiv half %f, 4.0
  ret half %t1
}

define half @tgt(half %f) {
  %t1 = fmul half %f, 0.25
  ret half %t1
}

; expect: rewritten
define half @other_constants(half %f) {
  %t1 = fdiv half %f, 0.125
  ret half %t1
}

; expect: rewritten
define float @other_type(float %f) {
  %t1 = fdiv float %f, 64.0
  ret float %t1
}

; expect: rewritten
define half @more_flags(half %f) {
  %t1 = fdiv ninf half %f, 4.0
  ret half %t1
}

; expect: kept. A third is not exact.
define half @near_miss(half %f) {
  %t1 = fdiv half %f, 3.0
  ret half %t1
}
