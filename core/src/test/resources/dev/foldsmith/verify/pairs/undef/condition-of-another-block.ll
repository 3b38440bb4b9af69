; expect: valid-noundef. The source branches on %d along one path only.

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
  br i1 %c, label %a, label %b
a:
  br i1 %d, label %b, label %b
b:
  %r = xor i1 %d, %d
  ret i1 %r
}
