; Figure 3 of the LPG paper: the outer modulus divides the inner one. The truncation is mere context.
define i8 @src(i64 %x) {
  %byte = trunc i64 %x to i8
  %inner = urem i8 %byte, 25
  %outer = urem i8 %inner, 5
  ret i8 %outer
}

define i8 @tgt(i64 %x) {
  %byte = trunc i64 %x to i8
  %outer = urem i8 %byte, 5
  ret i8 %outer
}
