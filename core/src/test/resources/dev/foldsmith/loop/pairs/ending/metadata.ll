; expect: valid. So is one whose loop must progress.

define i32 @src(i32 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 2
  %done = icmp eq i32 %i, %n
  br i1 %done, label %exit, label %loop, !llvm.loop !0
exit:
  ret i32 %i
}

define i32 @tgt(i32 noundef %n) {
  ret i32 %n
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
