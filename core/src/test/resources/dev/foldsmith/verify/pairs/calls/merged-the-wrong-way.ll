; expect: invalid. The arguments are exchanged.
; reason: calls differ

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
  %n = select i1 %c, i8 4, i8 3
  %r = call i8 @pick(i8 %n)
  ret i8 %r
}
