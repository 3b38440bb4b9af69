; expect: valid. Both loops are rotated.
; says: at the source's %inner and the target's %inner

define i32 @src(i32 noundef %n) {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i1, %latch ]
  %h = phi i32 [ 1, %entry ], [ %g, %latch ]
  %c = icmp ult i32 %i, %n
  br i1 %c, label %inner, label %exit
inner:
  %j = phi i32 [ 0, %outer ], [ %j1, %body ]
  %g = phi i32 [ %h, %outer ], [ %g2, %body ]
  %d = icmp ult i32 %j, %i
  br i1 %d, label %body, label %latch
body:
  %g1 = mul i32 %g, 5
  %g2 = xor i32 %g1, %j
  %j1 = add i32 %j, 1
  br label %inner
latch:
  %i1 = add i32 %i, 1
  br label %outer
exit:
  ret i32 %h
}

define i32 @tgt(i32 noundef %n) {
entry:
  %z = icmp eq i32 %n, 0
  br i1 %z, label %exit, label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i1, %latch ]
  %h = phi i32 [ 1, %entry ], [ %k, %latch ]
  %e = icmp eq i32 %i, 0
  br i1 %e, label %latch, label %inner
inner:
  %j = phi i32 [ 0, %outer ], [ %j1, %inner ]
  %g = phi i32 [ %h, %outer ], [ %g2, %inner ]
  %g1 = mul i32 %g, 5
  %g2 = xor i32 %g1, %j
  %j1 = add nuw i32 %j, 1
  %d = icmp eq i32 %j1, %i
  br i1 %d, label %latch, label %inner
latch:
  %k = phi i32 [ %h, %outer ], [ %g2, %inner ]
  %i1 = add nuw i32 %i, 1
  %c = icmp eq i32 %i1, %n
  br i1 %c, label %exit, label %outer
exit:
  %r = phi i32 [ 1, %entry ], [ %k, %latch ]
  ret i32 %r
}
