; expect: generalized. Needless flags go.

define i8 @src(i8 %x, i8 %y) {
  %a = add nsw i8 %x, %y
  %r = sub nuw i8 %a, %y
  ret i8 %r
}

define i8 @tgt(i8 %x, i8 %y) {
  ret i8 %x
}

; expect: rewritten
define i8 @no_flags(i8 %x, i8 %y) {
  %a = add i8 %x, %y
  %r = sub i8 %a, %y
  ret i8 %r
}
