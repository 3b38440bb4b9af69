; Apply commutes operands and backtracks.

; rule: add-add
; expect: rewritten
define i8 @constants_first(i8 %v) {
  %p = add i8 3, %v
  %q = add i8 4, %p
  ret i8 %q
}

define i8 @constants_first.after(i8 %v) {
  %q = add i8 %v, 7
  ret i8 %q
}

; rule: cancel
; expect: rewritten
define i8 @other_addend(i8 %v, i8 %w) {
  %p = add i8 %v, %w
  %q = sub i8 %p, %v
  ret i8 %q
}

define i8 @other_addend.after(i8 %v, i8 %w) {
  ret i8 %w
}

; rule: cancel
; expect: kept
define i8 @swapped_difference(i8 %v, i8 %w) {
  %p = add i8 %v, %w
  %q = sub i8 %v, %p
  ret i8 %q
}
