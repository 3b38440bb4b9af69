; Moving each bit from the bottom of one word to the bottom of another reverses them.
define i32 @src(i32 %x) {
entry:
  br label %body
body:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %left = phi i32 [ %x, %entry ], [ %rest, %body ]
  %built = phi i32 [ 0, %entry ], [ %joined, %body ]
  %moved = shl i32 %built, 1
  %bit = and i32 %left, 1
  %joined = or i32 %moved, %bit
  %rest = lshr i32 %left, 1
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 32
  br i1 %done, label %exit, label %body
exit:
  ret i32 %joined
}

define i32 @tgt(i32 %x) {
  %reversed = call i32 @llvm.bitreverse.i32(i32 %x)
  ret i32 %reversed
}
