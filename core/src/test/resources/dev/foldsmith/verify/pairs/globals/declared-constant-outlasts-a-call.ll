; expect: valid. No callee writes a constant.

@limit = external constant i8
declare void @work()

define i8 @src() {
  call void @work()
  %v = load i8, ptr @limit
  ret i8 %v
}

define i8 @tgt() {
  %v = load i8, ptr @limit
  call void @work()
  ret i8 %v
}
