; !(f < g) => f uge g

define i1 @src(half %f, half %g) {
  %t1 = fcmp olt half %f, %g
  %t2 = xor i1 %t1, true
  ret i1 %t2
}

define i1 @tgt(half %f, half %g) {
  %t1 = fcmp uge half %f, %g
  ret i1 %t1
}

; expect: rewritten
define i1 @other_type(double %f, double %g) {
  %t1 = fcmp olt double %f, %g
  %t2 = xor i1 %t1, true
  ret i1 %t2
}

; expect: rewritten
define <2 x i1> @other_lanes(<2 x half> %f, <2 x half> %g) {
  %t1 = fcmp olt <2 x half> %f, %g
  %t2 = xor <2 x i1> %t1, splat (i1 true)
  ret <2 x i1> %t2
}

; expect: rewritten
define i1 @commuted(half %f, half %g) {
  %t1 = fcmp ogt half %g, %f
  %t2 = xor i1 %t1, true
  ret i1 %t2
}

; expect: rewritten
define i1 @more_flags(half %f, half %g) {
  %t1 = fcmp nnan olt half %f, %g
  %t2 = xor i1 %t1, true
  ret i1 %t2
}

; expect: kept. A NaN fails.
define i1 @near_miss(half %f, half %g) {
  %t1 = fcmp ult half %f, %g
  %t2 = xor i1 %t1, true
  ret i1 %t2
}
