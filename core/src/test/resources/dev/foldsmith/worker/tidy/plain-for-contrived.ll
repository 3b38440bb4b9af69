; rule: isShiftedMaskOrZero(C2) && (-1 >>u ctlz(C2)) >=u C1 |= ((C1 /u x) & C2) == 0 => x >u (C1 >>u cttz(C2))
define i1 @src(i16 %x) {
  %quotient = udiv i16 5000, %x
  %high = and i16 %quotient, 8176
  %r = icmp eq i16 %high, 0
  ret i1 %r
}

define i1 @tgt(i16 %x) {
  %r = icmp ugt i16 %x, 312
  ret i1 %r
}
