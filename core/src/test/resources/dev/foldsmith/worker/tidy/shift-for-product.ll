; rule: isUnsignedMultipleOf(C1, C2) |= (x *[nuw] C1) /u C2 => x *[nuw] (C1 /u C2)

define i8 @src(i8 %x) {
  %a = mul nuw i8 %x, 12
  %r = udiv i8 %a, 3
  ret i8 %r
}

define i8 @tgt(i8 %x) {
  %r = shl nuw i8 %x, 2
  ret i8 %r
}
