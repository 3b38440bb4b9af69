; expect: valid-noundef. Two reads of undef may differ.

define i8 @src(i8 %x, i8 %y) {
  %r = shl i8 %x, %y
  ret i8 %r
}

define i8 @tgt(i8 %x, i8 %y) {
  %s = shl i8 %x, %y
  %c = icmp sge i8 %s, %s
  %r = select i1 %c, i8 %s, i8 7
  ret i8 %r
}
