; expect: unknown. Only the factors of one large number refute it, and no test hits them.

define i1 @src(i64 %x, i64 %y) {
  %a = mul nuw i64 %x, %y
  %b = icmp eq i64 %a, 9223372021822390277
  %c = icmp ugt i64 %x, 1
  %d = icmp ugt i64 %y, 1
  %e = and i1 %b, %c
  %r = and i1 %e, %d
  ret i1 %r
}

define i1 @tgt(i64 %x, i64 %y) {
  ret i1 false
}
