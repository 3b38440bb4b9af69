; expect: unsupported. The number that the loop carries can become a pointer again only in the source.
; says: provenance

define i64 @src(ptr noundef %p, i32 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %last = phi i64 [ 0, %entry ], [ %address, %loop ]
  %address = ptrtoint ptr %p to i64
  %next = add i32 %i, 1
  %done = icmp eq i32 %i, %n
  br i1 %done, label %exit, label %loop
exit:
  ret i64 %last
}

define i64 @tgt(ptr noundef %p, i32 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %last = phi i64 [ 0, %entry ], [ %address, %loop ]
  %address = ptrtoaddr ptr %p to i64
  %next = add i32 %i, 1
  %done = icmp eq i32 %i, %n
  br i1 %done, label %exit, label %loop
exit:
  ret i64 %last
}
