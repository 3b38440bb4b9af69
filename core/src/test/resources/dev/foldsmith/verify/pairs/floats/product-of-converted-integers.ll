; expect: invalid. Zero times a negative number is -0.0.

define float @src(i16 %a, i16 %b) {
  %x = sitofp i16 %a to float
  %y = sitofp i16 %b to float
  %r = fmul float %x, %y
  ret float %r
}

define float @tgt(i16 %a, i16 %b) {
  %x = sext i16 %a to i32
  %y = sext i16 %b to i32
  %s = mul nsw i32 %x, %y
  %r = sitofp i32 %s to float
  ret float %r
}
