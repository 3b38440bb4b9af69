; bitcast(bitcast(f) & SMAX) => fabs(f)

define half @src(half %f) {
  %t1 = bitcast half %f to i16
  %t2 = and i16 %t1, 32767
  %t3 = bitcast i16 %t2 to half
  ret half %t3
}

define half @tgt(half %f) {
  %t1 = call half @llvm.fabs(half %f)
  ret half %t1
}

; expect: rewritten
define float @other_type(float %f) {
  %t1 = bitcast float %f to i32
  %t2 = and i32 %t1, 2147483647
  %t3 = bitcast i32 %t2 to float
  ret float %t3
}

; expect: rewritten
define double @other_type_2(double %f) {
  %t1 = bitcast double %f to i64
  %t2 = and i64 %t1, 9223372036854775807
  %t3 = bitcast i64 %t2 to double
  ret double %t3
}

; expect: kept. A bit of the exponent is cleared too.
define half @near_miss(half %f) {
  %t1 = bitcast half %f to i16
  %t2 = and i16 %t1, 16383
  %t3 = bitcast i16 %t2 to half
  ret half %t3
}
