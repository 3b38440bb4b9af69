; expect: invalid. The second iteration writes through the parameter that the target calls readonly.

define void @src(ptr noundef %p, ptr noundef %q) {
entry:
  br label %body
body:
  %a = phi ptr [ %q, %entry ], [ %p, %body ]
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  store i32 7, ptr %a, align 4
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 2
  br i1 %done, label %exit, label %body
exit:
  ret void
}

define void @tgt(ptr noundef readonly %p, ptr noundef %q) {
entry:
  br label %body
body:
  %a = phi ptr [ %q, %entry ], [ %p, %body ]
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  store i32 7, ptr %a, align 4
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 2
  br i1 %done, label %exit, label %body
exit:
  ret void
}
