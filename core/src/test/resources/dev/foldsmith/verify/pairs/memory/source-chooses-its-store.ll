; expect: invalid. It may choose which, but it makes one.
; reason: memory mismatch

@one = global i8 0
@other = global i8 0

define void @src() {
  %c = freeze i1 poison
  %p = select i1 %c, ptr @one, ptr @other
  store i8 9, ptr %p
  ret void
}

define void @tgt() {
  ret void
}
