; Figure 1 of the LPG paper: negating a small value and smearing it rightwards tests it for zero.
define i64 @src(i32 %x) {
  %negated = sub i32 0, %x
  %low = and i32 %negated, 63
  %wide = zext nneg i32 %low to i64
  %minus = sub nsw i64 0, %wide
  %shifted = lshr i64 %minus, 8
  %smeared = or i64 %shifted, %minus
  ret i64 %smeared
}

define i64 @tgt(i32 %x) {
  %low = and i32 %x, 63
  %any = icmp ne i32 %low, 0
  %mask = sext i1 %any to i64
  ret i64 %mask
}
