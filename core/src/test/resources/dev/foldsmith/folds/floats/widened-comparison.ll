; fpext(f) < C => f < C, where C is exact in the narrow type

define i1 @src(half %f) {
  %t1 = fpext half %f to float
  %t2 = fcmp olt float %t1, 2.5
  ret i1 %t2
}

define i1 @tgt(half %f) {
  %t1 = fcmp olt half %f, 2.5
  ret i1 %t1
}

; expect: rewritten
define i1 @other_constants(half %f) {
  %t1 = fpext half %f to float
  %t2 = fcmp olt float %t1, -100.0
  ret i1 %t2
}

; expect: rewritten
define i1 @other_type(float %f) {
  %t1 = fpext float %f to double
  %t2 = fcmp olt double %t1, 2.5
  ret i1 %t2
}

; expect: rewritten
define i1 @more_flags(half %f) {
  %t1 = fpext half %f to float
  %t2 = fcmp nnan olt float %t1, 2.5
  ret i1 %t2
}

; expect: kept. The constant is not exact.
define i1 @near_miss(half %f) {
  %t1 = fpext half %f to float
  %t2 = fcmp olt float %t1, 2049.0
  ret i1 %t2
}
