; expect: valid-noundef. One step of the target is two of the source.
; says: t2[1] == s2 - t2[0]

define i32 @src(ptr noundef %p, i64 noundef %n) {
entry:
  br label %test
test:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %s = phi i32 [ 0, %entry ], [ %more, %body ]
  %go = icmp ult i64 %i, %n
  br i1 %go, label %body, label %exit
body:
  %a = getelementptr inbounds i32, ptr %p, i64 %i
  %v = load i32, ptr %a, align 4
  %more = add nsw i32 %s, %v
  %next = add i64 %i, 1
  br label %test
exit:
  ret i32 %s
}

define i32 @tgt(ptr noundef %p, i64 noundef %n) {
entry:
  %m = and i64 %n, -2
  %few = icmp eq i64 %m, 0
  br i1 %few, label %rest, label %wide
wide:
  %i = phi i64 [ 0, %entry ], [ %next, %wide ]
  %sums = phi <2 x i32> [ zeroinitializer, %entry ], [ %more, %wide ]
  %a = getelementptr i32, ptr %p, i64 %i
  %v = load <2 x i32>, ptr %a, align 4
  %more = add <2 x i32> %sums, %v
  %next = add i64 %i, 2
  %done = icmp eq i64 %next, %m
  br i1 %done, label %join, label %wide
join:
  %total = call i32 @llvm.vector.reduce.add.v2i32(<2 x i32> %more)
  br label %rest
rest:
  %s = phi i32 [ 0, %entry ], [ %total, %join ]
  %even = icmp eq i64 %m, %n
  br i1 %even, label %exit, label %last
last:
  %b = getelementptr i32, ptr %p, i64 %m
  %w = load i32, ptr %b, align 4
  %t = add i32 %s, %w
  br label %exit
exit:
  %r = phi i32 [ %s, %rest ], [ %t, %last ]
  ret i32 %r
}
