; Table 8 of the LPG paper: one shifted bit meets another at exactly one distance.
define i1 @src(i32 %x) {
  %moved = shl i32 2, %x
  %met = and i32 %moved, 16
  %hit = icmp ne i32 %met, 0
  ret i1 %hit
}

define i1 @tgt(i32 %x) {
  %hit = icmp eq i32 %x, 3
  ret i1 %hit
}
