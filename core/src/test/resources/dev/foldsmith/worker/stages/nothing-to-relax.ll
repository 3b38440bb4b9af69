; expect: generalized. With no condition and no flag, the stages for those open no round.

define i8 @src(i8 %x, i8 %y) {
  %a = add i8 %x, %y
  %r = sub i8 %a, %y
  ret i8 %r
}

define i8 @tgt(i8 %x, i8 %y) {
  ret i8 %x
}
