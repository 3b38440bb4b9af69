; fptrunc(fpext(f)) => f

define half @src(half %f) {
  %t1 = fpext half %f to float
  %t2 = fptrunc float %t1 to half
  ret half %t2
}

define half @tgt(half %f) {
  ret half %f
}

; expect: rewritten
define half @other_type(half %f) {
  %t1 = fpext half %f to double
  %t2 = fptrunc double %t1 to half
  ret half %t2
}

; expect: rewritten
define float @other_type_2(float %f) {
  %t1 = fpext float %f to double
  %t2 = fptrunc double %t1 to float
  ret float %t2
}

; expect: kept. Precision is lost.
define float @near_miss(float %h) {
  %t1 = fptrunc float %h to half
  %t2 = fpext half %t1 to float
  ret float %t2
}
