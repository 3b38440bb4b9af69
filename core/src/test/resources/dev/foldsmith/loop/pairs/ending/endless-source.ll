; expect: unknown. The source never ends on an odd number, so the target may not return.

define i32 @src(i32 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 2
  %done = icmp eq i32 %i, %n
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %i
}

define i32 @tgt(i32 noundef %n) {
  ret i32 %n
}
