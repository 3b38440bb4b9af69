; A comparison can do for this division. That takes one more instruction, and fewer uOps.
define i32 @bit(i32 %x, i32 %y) {
  %low = and i32 %x, 1
  %quotient = udiv i32 %low, %y
  ret i32 %quotient
}
