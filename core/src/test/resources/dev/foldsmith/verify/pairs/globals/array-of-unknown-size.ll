; expect: invalid. A declared size of zero says nothing.

@bytes = external global [0 x i8]

define i8 @src(i8 %x) {
  %p = getelementptr i8, ptr @bytes, i64 2
  %v = load i8, ptr %p
  ret i8 %v
}

define i8 @tgt(i8 %x) {
  ret i8 7
}
