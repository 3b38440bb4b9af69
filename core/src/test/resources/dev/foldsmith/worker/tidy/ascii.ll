; rule: C1 >=u 65 && C1 <=u 90 |= (((x - 97) <u 26) ? (x ^ 32) : x) == C1 => (x & -33) == C1

define i1 @src(i8 %x) {
  %a = add i8 %x, -97
  %l = icmp ult i8 %a, 26
  %f = xor i8 %x, 32
  %u = select i1 %l, i8 %f, i8 %x
  %r = icmp eq i8 %u, 75
  ret i1 %r
}

define i1 @tgt(i8 %x) {
  %u = and i8 %x, -33
  %r = icmp eq i8 %u, 75
  ret i1 %r
}
