; expect: valid. A byte runs out of set bits.

define i8 @src(i8 %x) {
entry:
  br label %test
test:
  %v = phi i8 [ %x, %entry ], [ %h, %body ]
  %p = phi i8 [ 0, %entry ], [ %q, %body ]
  %z = icmp eq i8 %v, 0
  br i1 %z, label %exit, label %body
body:
  %q = xor i8 %p, %v
  %h = lshr i8 %v, 1
  br label %test
exit:
  ret i8 %p
}

define i8 @tgt(i8 %x) {
  %f = freeze i8 %x
  %a = lshr i8 %f, 4
  %b = xor i8 %f, %a
  %c = lshr i8 %b, 2
  %d = xor i8 %b, %c
  %e = lshr i8 %d, 1
  %r = xor i8 %d, %e
  ret i8 %r
}
