; expect: valid. Rule files of version 0.1.0 call a variadic function like this.

declare void @log(i8)

define void @src(i8 noundef %x) {
  call void @log(i8 %x)
  %y = or i8 %x, 0
  call void @log(i8 1, i8 %y)
  ret void
}

define void @tgt(i8 noundef %x) {
  call void @log(i8 %x)
  call void @log(i8 1, i8 %x)
  ret void
}
