; expect: unknown. The source chooses once, and the target in each iteration.

define i8 @src(i8 %x, i32 noundef %n) {
entry:
  %f = freeze i8 %x
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %last = phi i8 [ %f, %entry ], [ %f, %loop ]
  %next = add i32 %i, 1
  %done = icmp eq i32 %i, %n
  br i1 %done, label %exit, label %loop
exit:
  %change = sub i8 %last, %f
  %late = icmp ugt i32 %i, 100
  %r = select i1 %late, i8 %change, i8 0
  ret i8 %r
}

define i8 @tgt(i8 %x, i32 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %last = phi i8 [ 0, %entry ], [ %f, %loop ]
  %f = freeze i8 %x
  %next = add i32 %i, 1
  %done = icmp eq i32 %i, %n
  br i1 %done, label %exit, label %loop
exit:
  %change = sub i8 %last, %f
  %late = icmp ugt i32 %i, 100
  %r = select i1 %late, i8 %change, i8 0
  ret i8 %r
}
