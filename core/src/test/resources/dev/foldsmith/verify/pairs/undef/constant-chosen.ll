; expect: valid. The source may pick the other arm's value.

define i8 @src(i1 %c, i8 noundef %x) {
  %r = select i1 %c, i8 %x, i8 undef
  ret i8 %r
}

define i8 @tgt(i1 %c, i8 noundef %x) {
  ret i8 %x
}
