; expect: valid. A constant table is arithmetic.

@table = constant [4 x i8] [i8 3, i8 5, i8 7, i8 9]

define i8 @src(i8 %i) {
  %p = getelementptr inbounds i8, ptr @table, i8 %i
  %r = load i8, ptr %p
  ret i8 %r
}

define i8 @tgt(i8 %i) {
  %d = shl i8 %i, 1
  %r = add i8 %d, 3
  ret i8 %r
}
