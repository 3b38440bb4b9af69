; rule: C1 <=u 4 |= {entry: switch(x %u C1, 2, 3, bb2, bb1, bb1); bb1: br(bb2); bb2: t1 = phi(0, 1, entry, bb1); ret(t1)} => (x %u C1) >>u 1
define i8 @src(i8 %x) {
entry:
  %rest = urem i8 %x, 3
  switch i8 %rest, label %join [
    i8 2, label %high
    i8 3, label %high
  ]
high:
  br label %join
join:
  %r = phi i8 [ 0, %entry ], [ 1, %high ]
  ret i8 %r
}

define i8 @tgt(i8 %x) {
  %rest = urem i8 %x, 3
  %r = lshr i8 %rest, 1
  ret i8 %r
}
