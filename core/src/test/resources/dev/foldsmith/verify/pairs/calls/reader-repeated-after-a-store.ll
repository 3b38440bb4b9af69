; expect: unknown. The second call may see the store.
; reason: memory(read)

declare i8 @look(i8) memory(read)

define i8 @src(ptr %p) {
  %a = call i8 @look(i8 0)
  store i8 1, ptr %p
  %b = call i8 @look(i8 0)
  ret i8 %b
}

define i8 @tgt(ptr %p) {
  %a = call i8 @look(i8 0)
  store i8 1, ptr %p
  ret i8 %a
}
