; fabs(uitofp(x)) => uitofp(x)

define half @src(i8 %x) {
  %t1 = uitofp i8 %x to half
  %t2 = call half @llvm.fabs(half %t1)
  ret half %t2
}

define half @tgt(i8 %x) {
  %t1 = uitofp i8 %x to half
  ret half %t1
}

; expect: rewritten
define float @other_type(i32 %x) {
  %t1 = uitofp i32 %x to float
  %t2 = call float @llvm.fabs(float %t1)
  ret float %t2
}

; expect: rewritten
define double @other_type_2(i16 %x) {
  %t1 = uitofp i16 %x to double
  %t2 = call double @llvm.fabs(double %t1)
  ret double %t2
}

; expect: kept. The integer may be negative.
define half @near_miss(i8 %x) {
  %t1 = sitofp i8 %x to half
  %t2 = call half @llvm.fabs(half %t1)
  ret half %t2
}
