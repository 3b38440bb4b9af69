; expect: invalid. The target stands still.
; says: the target runs for ever where the source ends

define i32 @src(i32 noundef %n) {
  ret i32 %n
}

define i32 @tgt(i32 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 0
  %done = icmp eq i32 %i, %n
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %i
}
