; Holds only where the wide type has room for the product.
define i32 @src(i8 %x, i8 %y) {
  %a = zext i8 %x to i32
  %b = zext i8 %y to i32
  %product = mul i32 %a, %b
  %quotient = udiv i32 %product, %b
  ret i32 %quotient
}

define i32 @tgt(i8 %x, i8 %y) {
  %a = zext i8 %x to i32
  ret i32 %a
}
