; fabs(-f) => fabs(f)

define half @src(half %f) {
  %t1 = fneg half %f
  %t2 = call half @llvm.fabs(half %t1)
  ret half %t2
}

define half @tgt(half %f) {
  %t1 = call half @llvm.fabs(half %f)
  ret half %t1
}

; expect: rewritten
define double @other_type(double %f) {
  %t1 = fneg double %f
  %t2 = call double @llvm.fabs(double %t1)
  ret double %t2
}

; expect: rewritten
define <4 x half> @other_lanes(<4 x half> %f) {
  %t1 = fneg <4 x half> %f
  %t2 = call <4 x half> @llvm.fabs(<4 x half> %t1)
  ret <4 x half> %t2
}

; expect: kept. No negation.
define half @near_miss(half %f) {
  %t1 = fsub half 1.0, %f
  %t2 = call half @llvm.fabs(half %t1)
  ret half %t2
}
