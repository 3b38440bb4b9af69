; expect: valid. The source may make the same store.

@one = global i8 0
@other = global i8 0

define void @src() {
  %c = freeze i1 poison
  %p = select i1 %c, ptr @one, ptr @other
  store i8 9, ptr %p
  ret void
}

define void @tgt() {
  store i8 9, ptr @one
  ret void
}
