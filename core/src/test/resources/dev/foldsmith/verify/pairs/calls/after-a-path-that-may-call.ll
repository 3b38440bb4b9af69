; expect: valid. The last call is the first or the second on both sides.

declare void @work()
declare i8 @next()

define i8 @src(i1 %c) {
  br i1 %c, label %a, label %b
a:
  call void @work()
  br label %b
b:
  %r = call i8 @next()
  ret i8 %r
}

define i8 @tgt(i1 %c) {
  br i1 %c, label %a, label %b
b:
  %y = call i8 @next()
  ret i8 %y
a:
  call void @work()
  %x = call i8 @next()
  ret i8 %x
}
