; rule: isPowerOf2OrZero((C1 & C2) ^ C2) && (((C1 & C2) * C3) & C1) != 0 && ((C2 * C3) & C1) != 0 |= ((((x | C1) & C2) * C3) & C1) != 0 => true
define i1 @src(i8 %x) {
  %set = or i8 %x, 4
  %two = and i8 %set, 6
  %product = mul i8 %two, 13
  %bit = and i8 %product, 4
  %r = icmp ne i8 %bit, 0
  ret i1 %r
}

define i1 @tgt(i8 %x) {
  ret i1 true
}
