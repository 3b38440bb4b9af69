; expect: generalized. The cases become symbolic, and their count stays a plain 3.

define i1 @src(i32 %x) {
  %a = icmp eq i32 %x, 9
  %b = icmp eq i32 %x, 10
  %c = icmp eq i32 %x, 11
  %o = or i1 %a, %b
  %r = or i1 %o, %c
  ret i1 %r
}

define i1 @tgt(i32 %x) {
  %m = add i32 %x, -9
  %r = icmp ult i32 %m, 3
  ret i1 %r
}
