; f < C1 && f < C2 => f < C1, where C1 <= C2

define i1 @src(half %f) {
  %t1 = fcmp olt half %f, 1.5
  %t2 = fcmp olt half %f, 6.0
  %t3 = and i1 %t1, %t2
  ret i1 %t3
}

define i1 @tgt(half %f) {
  %t1 = fcmp olt half %f, 1.5
  ret i1 %t1
}

; expect: rewritten
define i1 @other_constants(half %f) {
  %t1 = fcmp olt half %f, -8.0
  %t2 = fcmp olt half %f, 0.25
  %t3 = and i1 %t1, %t2
  ret i1 %t3
}

; expect: rewritten
define i1 @other_type(float %f) {
  %t1 = fcmp olt float %f, 1.5
  %t2 = fcmp olt float %f, 6.0
  %t3 = and i1 %t1, %t2
  ret i1 %t3
}

; expect: rewritten
define i1 @commuted(half %f) {
  %t1 = fcmp olt half %f, 6.0
  %t2 = fcmp olt half %f, 1.5
  %t3 = and i1 %t1, %t2
  ret i1 %t3
}

; expect: rewritten
define i1 @more_flags(half %f) {
  %t1 = fcmp olt half %f, 1.5
  %t2 = fcmp nnan olt half %f, 6.0
  %t3 = and i1 %t1, %t2
  ret i1 %t3
}

; expect: kept. A lower bound.
define i1 @near_miss(half %f) {
  %t1 = fcmp olt half %f, 1.5
  %t2 = fcmp ogt half %f, -6.0
  %t3 = and i1 %t1, %t2
  ret i1 %t3
}
