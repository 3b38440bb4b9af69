; expect: valid-noundef. A fixed count unrolls whatever the body does.
; says: unrolled completely

define void @src(i32 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @f(i32 %i)
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 2
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

define void @tgt(i32 noundef %n) {
  call void @f(i32 0)
  call void @f(i32 1)
  ret void
}

declare void @f(i32)
