; A poison condition does not hold.

; rule: shl-shl
; expect: rewritten
define i8 @holds(i8 %v) {
  %p = shl i8 %v, 3
  %q = shl i8 %p, 4
  ret i8 %q
}

define i8 @holds.after(i8 %v) {
  %q = shl i8 %v, 7
  ret i8 %q
}

; rule: shl-shl
; expect: kept
define i8 @fails(i8 %v) {
  %p = shl i8 %v, 4
  %q = shl i8 %p, 4
  ret i8 %q
}

; rule: shl-shl
; expect: kept
define i8 @poison(i8 %v) {
  %p = shl i8 %v, -1
  %q = shl i8 %p, 2
  ret i8 %q
}
