; One node matches two identical instructions.

; rule: self-xor
; expect: rewritten
define i8 @two_shifts(i8 %v) {
  %p = lshr i8 %v, 1
  %o = lshr i8 %v, 1
  %q = xor i8 %p, %o
  ret i8 %q
}

define i8 @two_shifts.after(i8 %v) {
  ret i8 0
}
