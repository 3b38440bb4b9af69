; fabs(f) == 0.0 => f == 0.0

define i1 @src(half %f) {
  %t1 = call half @llvm.fabs(half %f)
  %t2 = fcmp oeq half %t1, 0.0
  ret i1 %t2
}

define i1 @tgt(half %f) {
  %t1 = fcmp oeq half %f, 0.0
  ret i1 %t1
}

; expect: rewritten
define i1 @other_type(float %f) {
  %t1 = call float @llvm.fabs(float %f)
  %t2 = fcmp oeq float %t1, 0.0
  ret i1 %t2
}

; expect: rewritten
define i1 @other_constants(half %f) {
  %t1 = call half @llvm.fabs(half %f)
  %t2 = fcmp oeq half %t1, -0.0
  ret i1 %t2
}

; expect: rewritten
define i1 @more_flags(half %f) {
  %t1 = call half @llvm.fabs(half %f)
  %t2 = fcmp nnan oeq half %t1, 0.0
  ret i1 %t2
}

; expect: kept. -2.0 passes too.
define i1 @near_miss(half %f) {
  %t1 = call half @llvm.fabs(half %f)
  %t2 = fcmp oeq half %t1, 2.0
  ret i1 %t2
}
