; rule: C1 >u 2 |= (zext(x) + zext(y)) != C1 => true
define i1 @src(i1 %x, i1 %y) {
  %a = zext i1 %x to i8
  %b = zext i1 %y to i8
  %s = add i8 %a, %b
  %r = icmp ne i8 %s, 9
  ret i1 %r
}

define i1 @tgt(i1 %x, i1 %y) {
  ret i1 true
}
