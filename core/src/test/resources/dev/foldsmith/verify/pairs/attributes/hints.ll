; expect: valid. They steer code generation only.

define i8 @src(i8 %x) {
  %r = add i8 %x, 0
  ret i8 %r
}

define i8 @tgt(i8 %x) local_unnamed_addr cold noinline optsize uwtable "target-cpu"="znver3" section ".text.hot" align 16 {
  ret i8 %x
}
