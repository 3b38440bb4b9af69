; rule: (C1 & trunc(C2 to iW1)) == trunc(C3 to iW1) |= (trunc(x to iW1) == C1) & ((x & C2) == C3) => (x & (C2 | zext(-1 to iW2))) == (zext(C1 to iW2) | C3)
define i1 @src(i32 %x) {
  %t = trunc i32 %x to i8
  %a = icmp eq i8 %t, 45
  %m = and i32 %x, 28672
  %b = icmp eq i32 %m, 12288
  %r = and i1 %a, %b
  ret i1 %r
}

define i1 @tgt(i32 %x) {
  %m = and i32 %x, 28927
  %r = icmp eq i32 %m, 12333
  ret i1 %r
}
