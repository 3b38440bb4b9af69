; Halving a number until it is zero finds its length in bits.
define i32 @src(i32 %x) {
entry:
  br label %test
test:
  %left = phi i32 [ %x, %entry ], [ %half, %body ]
  %length = phi i32 [ 0, %entry ], [ %longer, %body ]
  %done = icmp eq i32 %left, 0
  br i1 %done, label %exit, label %body
body:
  %half = lshr i32 %left, 1
  %longer = add i32 %length, 1
  br label %test
exit:
  ret i32 %length
}

define i32 @tgt(i32 %x) {
  %zeros = call i32 @llvm.ctlz.i32(i32 %x, i1 false)
  %length = sub i32 32, %zeros
  ret i32 %length
}
