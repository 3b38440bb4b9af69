; expect: invalid. It need not return.

declare i8 @look(i8) memory(read)

define void @src() {
  %a = call i8 @look(i8 0)
  ret void
}

define void @tgt() {
  ret void
}
