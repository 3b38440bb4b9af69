; expect: valid. A diamond is a select.

define i8 @src(i1 %c, i8 %x) {
  br i1 %c, label %a, label %b
a:
  br label %end
b:
  br label %end
end:
  %r = phi i8 [ %x, %a ], [ 0, %b ]
  ret i8 %r
}

define i8 @tgt(i1 %c, i8 %x) {
  %r = select i1 %c, i8 %x, i8 0
  ret i8 %r
}
