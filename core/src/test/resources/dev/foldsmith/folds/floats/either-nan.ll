; isnan(f) || isnan(g) => f uno g

define i1 @src(half %f, half %g) {
  %t1 = fcmp uno half %f, 0.0
  %t2 = fcmp uno half %g, 0.0
  %t3 = or i1 %t1, %t2
  ret i1 %t3
}

define i1 @tgt(half %f, half %g) {
  %t1 = fcmp uno half %f, %g
  ret i1 %t1
}

; expect: rewritten
define i1 @other_type(float %f, float %g) {
  %t1 = fcmp uno float %f, 0.0
  %t2 = fcmp uno float %g, 0.0
  %t3 = or i1 %t1, %t2
  ret i1 %t3
}

; expect: rewritten
define i1 @other_constants(half %f, half %g) {
  %t1 = fcmp uno half %f, 1.5
  %t2 = fcmp uno half %g, 1.5
  %t3 = or i1 %t1, %t2
  ret i1 %t3
}

; expect: rewritten
define i1 @commuted(half %f, half %g) {
  %t1 = fcmp uno half %g, 0.0
  %t2 = fcmp uno half %f, 0.0
  %t3 = or i1 %t1, %t2
  ret i1 %t3
}

; expect: rewritten
define i1 @more_flags(half %f, half %g) {
  %t1 = fcmp uno half %f, 0.0
  %t2 = fcmp nnan uno half %g, 0.0
  %t3 = or i1 %t1, %t2
  ret i1 %t3
}

; expect: kept. Both must be NaN.
define i1 @near_miss(half %f, half %g) {
  %t1 = fcmp uno half %f, 0.0
  %t2 = fcmp uno half %g, 0.0
  %t3 = and i1 %t1, %t2
  ret i1 %t3
}
