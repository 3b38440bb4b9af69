; expect: valid-noundef. A pointer and a falling count replace the index.
; says: t1 == %p + 4*s1

define void @src(ptr noundef %p, i64 noundef %n) {
entry:
  br label %test
test:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %go = icmp ult i64 %i, %n
  br i1 %go, label %body, label %exit
body:
  %a = getelementptr inbounds i32, ptr %p, i64 %i
  store i32 7, ptr %a, align 4
  br label %latch
latch:
  %next = add i64 %i, 1
  br label %test
exit:
  ret void
}

define void @tgt(ptr noundef %p, i64 noundef %n) {
entry:
  %z = icmp eq i64 %n, 0
  br i1 %z, label %exit, label %body
body:
  %a = phi ptr [ %p, %entry ], [ %b, %body ]
  %left = phi i64 [ %n, %entry ], [ %fewer, %body ]
  store i32 7, ptr %a, align 4
  %b = getelementptr i8, ptr %a, i64 4
  %fewer = add i64 %left, -1
  %done = icmp eq i64 %fewer, 0
  br i1 %done, label %exit, label %body
exit:
  ret void
}
