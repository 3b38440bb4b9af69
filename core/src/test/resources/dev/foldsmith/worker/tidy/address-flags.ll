; rule: C2 <=u C1 |= gep[inbounds,nuw](x, C1) != gep(y, C2) => gep[inbounds,nuw](x, C1 - C2) != y
define i1 @src(ptr %p, ptr %q) {
  %a = getelementptr inbounds nuw i8, ptr %p, i64 40
  %b = getelementptr inbounds nuw i8, ptr %q, i64 12
  %r = icmp ne ptr %a, %b
  ret i1 %r
}

define i1 @tgt(ptr %p, ptr %q) {
  %a = getelementptr inbounds nuw i8, ptr %p, i64 28
  %r = icmp ne ptr %a, %q
  ret i1 %r
}
