; f - (-g) => f + g

define half @src(half %f, half %g) {
  %t1 = fneg half %g
  %t2 = fsub half %f, %t1
  ret half %t2
}

define half @tgt(half %f, half %g) {
  %t1 = fadd half %f, %g
  ret half %t1
}

; expect: rewritten
define float @other_type(float %f, float %g) {
  %t1 = fneg float %g
  %t2 = fsub float %f, %t1
  ret float %t2
}

; expect: rewritten
define double @other_type_2(double %f, double %g) {
  %t1 = fneg double %g
  %t2 = fsub double %f, %t1
  ret double %t2
}

; expect: rewritten
define half @more_flags(half %f, half %g) {
  %t1 = fneg half %g
  %t2 = fsub ninf half %f, %t1
  ret half %t2
}

; expect: kept. The other operand is negated.
define half @near_miss(half %f, half %g) {
  %t1 = fneg half %f
  %t2 = fsub half %t1, %g
  ret half %t2
}
