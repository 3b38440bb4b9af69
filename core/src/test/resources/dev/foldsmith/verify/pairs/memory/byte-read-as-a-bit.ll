; expect: invalid. An i1 must have been stored as one.

define i1 @src(ptr %a) {
  %v = load i8, ptr %a
  %r = trunc nuw i8 %v to i1
  ret i1 %r
}

define i1 @tgt(ptr %a) {
  %r = load i1, ptr %a
  ret i1 %r
}
