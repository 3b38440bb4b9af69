; expect: valid. Each path makes the one call.

declare i8 @pick(i8)

define i8 @src(i1 noundef %c) {
  br i1 %c, label %a, label %b
a:
  %x = call i8 @pick(i8 3)
  ret i8 %x
b:
  %y = call i8 @pick(i8 4)
  ret i8 %y
}

define i8 @tgt(i1 noundef %c) {
  %n = select i1 %c, i8 3, i8 4
  %r = call i8 @pick(i8 %n)
  ret i8 %r
}
