; expect: loses. A tie in uOps is settled by instructions.
; constant: 0

define i32 @src(i32 %x, i32 %y, i32 %C) {
  %r = add i32 %x, 3
  ret i32 %r
}

define i32 @tgt(i32 %x, i32 %y, i32 %C) {
  %a = add i32 %x, 1
  %r = add i32 %a, 2
  ret i32 %r
}
