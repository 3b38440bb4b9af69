; f *[nnan nsz] 0.0 => 0.0

define half @src(half %f) {
  %t1 = fmul nnan nsz half %f, 0.0
  ret half %t1
}

define half @tgt(half %f) {
  ret half 0.0
}

; expect: rewritten
define float @other_type(float %f) {
  %t1 = fmul nnan nsz float %f, 0.0
  ret float %t1
}

; expect: rewritten
define half @other_constants(half %f) {
  %t1 = fmul nnan nsz half %f, -0.0
  ret half %t1
}

; expect: kept. A negative value gives -0.0.
define half @near_miss(half %f) {
  %t1 = fmul nnan half %f, 0.0
  ret half %t1
}

; expect: kept. An infinity gives a NaN.
define half @near_miss_2(half %f) {
  %t1 = fmul nsz half %f, 0.0
  ret half %t1
}
