; expect: valid-noundef. The target stores a number where the source stores poison.
; says: equal memory

define void @src(ptr noundef %p, i64 noundef %n) {
entry:
  br label %test
test:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %go = icmp ult i64 %i, %n
  br i1 %go, label %body, label %exit
body:
  %a = getelementptr inbounds i32, ptr %p, i64 %i
  %v = load i32, ptr %a, align 4
  %w = add nsw i32 %v, 1
  store i32 %w, ptr %a, align 4
  br label %latch
latch:
  %next = add i64 %i, 1
  br label %test
exit:
  ret void
}

define void @tgt(ptr noundef %p, i64 noundef %n) {
entry:
  br label %test
test:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %go = icmp ult i64 %i, %n
  br i1 %go, label %body, label %exit
body:
  %a = getelementptr inbounds i32, ptr %p, i64 %i
  %v = load i32, ptr %a, align 4
  %w = add i32 %v, 1
  store i32 %w, ptr %a, align 4
  br label %latch
latch:
  %next = add i64 %i, 1
  br label %test
exit:
  ret void
}
