; Arithmetic on literals is a constant unless it is poison.

; rule: add-add
; expect: rewritten
define i8 @shifted_literal(i8 %v) {
  %k = shl i8 1, 4
  %p = add i8 %v, %k
  %q = add i8 %p, 4
  ret i8 %q
}

define i8 @shifted_literal.after(i8 %v) {
  %q = add i8 %v, 20
  ret i8 %q
}

; rule: add-add
; expect: kept
define i8 @oversized_shift(i8 %v) {
  %k = shl i8 1, 8
  %p = add i8 %v, %k
  %q = add i8 %p, 4
  ret i8 %q
}

; rule: add-add
; expect: kept
define i8 @undef(i8 %v) {
  %p = add i8 %v, undef
  %q = add i8 %p, 4
  ret i8 %q
}
