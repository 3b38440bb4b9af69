; -(-f) => f

define half @src(half %f) {
  %t1 = fneg half %f
  %t2 = fneg half %t1
  ret half %t2
}

define half @tgt(half %f) {
  ret half %f
}

; expect: rewritten
define double @other_type(double %f) {
  %t1 = fneg double %f
  %t2 = fneg double %t1
  ret double %t2
}

; expect: rewritten
define <2 x half> @other_lanes(<2 x half> %f) {
  %t1 = fneg <2 x half> %f
  %t2 = fneg <2 x half> %t1
  ret <2 x half> %t2
}

; expect: kept. The sign is always set.
define half @near_miss(half %f) {
  %t1 = call half @llvm.fabs(half %f)
  %t2 = fneg half %t1
  ret half %t2
}
