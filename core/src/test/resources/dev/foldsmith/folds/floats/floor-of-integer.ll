; floor(uitofp(x)) => uitofp(x)

define half @src(i8 %x) {
  %t1 = uitofp i8 %x to half
  %t2 = call half @llvm.floor(half %t1)
  ret half %t2
}

define half @tgt(i8 %x) {
  %t1 = uitofp i8 %x to half
  ret half %t1
}

; expect: rewritten
define float @other_type(i16 %x) {
  %t1 = uitofp i16 %x to float
  %t2 = call float @llvm.floor(float %t1)
  ret float %t2
}

; expect: rewritten
define half @other_type_2(i16 %x) {
  %t1 = uitofp i16 %x to half
  %t2 = call half @llvm.floor(half %t1)
  ret half %t2
}

; expect: kept. Half of an odd number is no integer.
define half @near_miss(i8 %x) {
  %t1 = uitofp i8 %x to half
  %t2 = fmul half %t1, 0.5
  %t3 = call half @llvm.floor(half %t2)
  ret half %t3
}
