; expect: valid-noundef. The target's block of that name runs where the source's does not.

define i1 @src(i1 %c, i1 %d) {
entry:
  br i1 %c, label %a, label %b
a:
  br i1 %d, label %b, label %b
b:
  %r = and i1 %d, false
  ret i1 %r
}

define i1 @tgt(i1 %c, i1 %d) {
entry:
  %n = xor i1 %c, true
  br i1 %n, label %a, label %b
a:
  %x = xor i1 %d, %d
  br label %b
b:
  %r = phi i1 [ %x, %a ], [ false, %entry ]
  ret i1 %r
}
