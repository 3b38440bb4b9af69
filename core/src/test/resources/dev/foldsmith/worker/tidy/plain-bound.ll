; rule: C1 != 0 && C1 <u -2 |= (sext(x) + sext(y)) != C1 => true
define i1 @src(i1 %a, i1 %b) {
  %x = sext i1 %a to i16
  %y = sext i1 %b to i16
  %s = add i16 %x, %y
  %r = icmp ne i16 %s, 9
  ret i1 %r
}

define i1 @tgt(i1 %a, i1 %b) {
  ret i1 true
}
