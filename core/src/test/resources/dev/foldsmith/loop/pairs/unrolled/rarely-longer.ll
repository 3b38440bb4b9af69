; expect: unknown. Every run is short, but one input takes a million iterations and gives another result.

define i32 @src(i32 noundef %n) {
entry:
  %m = mul i32 %n, 1234567
  %rare = icmp eq i32 %m, 7654321
  %limit = select i1 %rare, i32 1000000, i32 3
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %limit
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %next
}

define i32 @tgt(i32 noundef %n) {
  ret i32 3
}
