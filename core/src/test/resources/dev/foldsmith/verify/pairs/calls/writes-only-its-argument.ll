; expect: valid. The other global stays as it is.

@a = global i8 0
@b = global i8 0
declare void @fill(ptr) memory(argmem: write)

define i8 @src() {
  store i8 1, ptr @a
  call void @fill(ptr @b)
  %r = load i8, ptr @a
  ret i8 %r
}

define i8 @tgt() {
  store i8 1, ptr @a
  call void @fill(ptr @b)
  ret i8 1
}
