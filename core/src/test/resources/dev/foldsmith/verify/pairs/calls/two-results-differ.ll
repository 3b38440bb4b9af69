; expect: invalid. Each call has a result of its own.

declare i8 @next()

define i8 @src() {
  %a = call i8 @next()
  %b = call i8 @next()
  ret i8 %b
}

define i8 @tgt() {
  %a = call i8 @next()
  %b = call i8 @next()
  ret i8 %a
}
