; f + -0.0 => f

define half @src(half %f) {
  %t1 = fadd half %f, -0.0
  ret half %t1
}

define half @tgt(half %f) {
  ret half %f
}

; expect: rewritten
define float @other_type(float %f) {
  %t1 = fadd float %f, -0.0
  ret float %t1
}

; expect: rewritten
define double @other_type_2(double %f) {
  %t1 = fadd double %f, -0.0
  ret double %t1
}

; expect: rewritten
define half @more_flags(half %f) {
  %t1 = fadd ninf half %f, -0.0
  ret half %t1
}

; expect: kept. -0.0 + 0.0 is 0.0.
define half @near_miss(half %f) {
  %t1 = fadd half %f, 0.0
  ret half %t1
}
