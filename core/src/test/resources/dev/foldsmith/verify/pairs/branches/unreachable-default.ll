; expect: valid. An unreachable default narrows a switch.

define i8 @src(i8 %x) {
  switch i8 %x, label %no [ i8 1, label %a i8 2, label %b ]
no:
  unreachable
a:
  ret i8 2
b:
  ret i8 4
}

define i8 @tgt(i8 %x) {
  %r = shl i8 %x, 1
  ret i8 %r
}
