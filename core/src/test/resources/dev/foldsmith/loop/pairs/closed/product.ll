; expect: valid. The sum is a multiple of the counter.
; says: s2 == 3*s1

define i32 @src(i32 noundef %n) {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %s = phi i32 [ 0, %entry ], [ %more, %body ]
  %go = icmp ult i32 %i, %n
  br i1 %go, label %body, label %exit
body:
  %more = add i32 %s, 3
  %next = add i32 %i, 1
  br label %test
exit:
  ret i32 %s
}

define i32 @tgt(i32 noundef %n) {
  %r = mul i32 %n, 3
  ret i32 %r
}
