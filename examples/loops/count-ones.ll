; Clearing the lowest set bit until none is left counts the ones.
define i32 @src(i32 %x) {
entry:
  br label %test
test:
  %left = phi i32 [ %x, %entry ], [ %cleared, %body ]
  %count = phi i32 [ 0, %entry ], [ %more, %body ]
  %done = icmp eq i32 %left, 0
  br i1 %done, label %exit, label %body
body:
  %below = add i32 %left, -1
  %cleared = and i32 %left, %below
  %more = add i32 %count, 1
  br label %test
exit:
  ret i32 %count
}

define i32 @tgt(i32 %x) {
  %count = call i32 @llvm.ctpop.i32(i32 %x)
  ret i32 %count
}
