; Table 3 of the LPG paper: the negation of a non-negative value is negative unless the value is zero.
define i32 @src(i8 %x) {
  %low = and i8 %x, 127
  %minus = sub i8 0, %low
  %negative = icmp slt i8 %minus, 0
  %mask = sext i1 %negative to i32
  ret i32 %mask
}

define i32 @tgt(i8 %x) {
  %low = and i8 %x, 127
  %any = icmp ne i8 %low, 0
  %mask = sext i1 %any to i32
  ret i32 %mask
}
