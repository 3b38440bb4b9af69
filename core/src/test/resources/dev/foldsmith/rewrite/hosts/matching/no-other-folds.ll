; Apply simplifies nothing else.

; rule: add-add
; expect: rewritten
define i8 @sum_of_zero(i8 %v) {
  %p = add i8 %v, 3
  %q = add i8 %p, -3
  ret i8 %q
}

define i8 @sum_of_zero.after(i8 %v) {
  %q = add i8 %v, 0
  ret i8 %q
}
