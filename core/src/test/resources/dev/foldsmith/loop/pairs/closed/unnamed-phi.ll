; expect: valid. A phi without a name has no user, and nothing is carried for it.

define i8 @src(i8 %x) {
entry:
  br label %loop
loop:
  phi i8 [ 0, %entry ], [ %n, %loop ]
  %i = phi i8 [ 0, %entry ], [ %n, %loop ]
  %n = add i8 %i, 1
  %d = icmp eq i8 %i, %x
  br i1 %d, label %exit, label %loop
exit:
  ret i8 %i
}

define i8 @tgt(i8 %x) {
  ret i8 %x
}
