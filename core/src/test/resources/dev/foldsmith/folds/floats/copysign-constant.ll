; copysign(f, C) => fabs(f), for positive C

define half @src(half %f) {
  %t1 = call half @llvm.copysign(half %f, half 2.0)
  ret half %t1
}

define half @tgt(half %f) {
  %t1 = call half @llvm.fabs(half %f)
  ret half %t1
}

; expect: rewritten
define half @other_constants(half %f) {
  %t1 = call half @llvm.copysign(half %f, half 0.375)
  ret half %t1
}

; expect: rewritten
define double @other_type(double %f) {
  %t1 = call double @llvm.copysign(double %f, double 9.0)
  ret double %t1
}

; expect: kept. The sign is set.
define half @near_miss(half %f) {
  %t1 = call half @llvm.copysign(half %f, half -2.0)
  ret half %t1
}
