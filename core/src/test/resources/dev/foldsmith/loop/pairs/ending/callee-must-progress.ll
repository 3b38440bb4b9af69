; expect: unsupported. A callee that spins for ever breaks the promise of the target's loop.

declare void @f()

define void @src() {
  call void @f()
  call void @f()
  ret void
}

define void @tgt() {
entry:
  br label %loop
loop:
  %done = phi i1 [ false, %entry ], [ true, %loop ]
  call void @f()
  br i1 %done, label %exit, label %loop, !llvm.loop !0
exit:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
