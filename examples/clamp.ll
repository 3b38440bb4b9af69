; Table 7 of the LPG paper: a value equals its clamp exactly where it lies in the range.
define i1 @src(i32 %x) {
  %shifted = add i32 %x, -60
  %floor = call i32 @llvm.smax.i32(i32 %shifted, i32 -155)
  %clamped = call i32 @llvm.smin.i32(i32 %floor, i32 100)
  %inside = icmp eq i32 %clamped, %shifted
  ret i1 %inside
}

define i1 @tgt(i32 %x) {
  %offset = add i32 %x, 95
  %inside = icmp ult i32 %offset, 256
  ret i1 %inside
}
