; expect: invalid. A select is no diamond, since a branch on poison is undefined.

define i8 @src(i1 %c, i8 %x) {
  %r = select i1 %c, i8 %x, i8 0
  ret i8 %r
}

define i8 @tgt(i1 %c, i8 %x) {
  br i1 %c, label %a, label %end
a:
  br label %end
end:
  %r = phi i8 [ %x, %a ], [ 0, %0 ]
  ret i8 %r
}
