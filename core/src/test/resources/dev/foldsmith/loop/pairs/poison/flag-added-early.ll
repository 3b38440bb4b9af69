; expect: invalid. A byte overflows within a run.
; says: more poisonous

define i8 @src(i32 noundef %n) {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %s = phi i8 [ 0, %entry ], [ %more, %body ]
  %go = icmp ult i32 %i, %n
  br i1 %go, label %body, label %exit
body:
  %more = add i8 %s, 3
  %next = add i32 %i, 1
  br label %test
exit:
  ret i8 %s
}

define i8 @tgt(i32 noundef %n) {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %s = phi i8 [ 0, %entry ], [ %more, %body ]
  %go = icmp ult i32 %i, %n
  br i1 %go, label %body, label %exit
body:
  %more = add nuw i8 %s, 3
  %next = add i32 %i, 1
  br label %test
exit:
  ret i8 %s
}
