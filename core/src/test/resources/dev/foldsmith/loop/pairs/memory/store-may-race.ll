; expect: unknown. The object can be written, but writing an old value back may race with another thread.

define void @src(ptr noundef %p, i64 noundef %n) {
entry:
  store i32 1, ptr %p, align 4
  br label %test
test:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %go = icmp ult i64 %i, %n
  br i1 %go, label %body, label %exit
body:
  %a = getelementptr inbounds i32, ptr %p, i64 %i
  %v = load i32, ptr %a, align 4
  %neg = icmp slt i32 %v, 0
  br i1 %neg, label %clear, label %latch
clear:
  store i32 0, ptr %a, align 4
  br label %latch
latch:
  %next = add i64 %i, 1
  br label %test
exit:
  ret void
}

define void @tgt(ptr noundef %p, i64 noundef %n) {
entry:
  store i32 1, ptr %p, align 4
  br label %test
test:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %go = icmp ult i64 %i, %n
  br i1 %go, label %body, label %exit
body:
  %a = getelementptr inbounds i32, ptr %p, i64 %i
  %v = load i32, ptr %a, align 4
  %w = call i32 @llvm.smax.i32(i32 %v, i32 0)
  store i32 %w, ptr %a, align 4
  br label %latch
latch:
  %next = add i64 %i, 1
  br label %test
exit:
  ret void
}
