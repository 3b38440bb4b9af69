; Powers of two are known.

; rule: power-remainder
; expect: rewritten
define i8 @shifted_one(i8 %v, i8 %w) {
  %p = shl nuw i8 1, %w
  %q = urem i8 %v, %p
  ret i8 %q
}

; rule: power-remainder
; expect: rewritten
define i8 @shifted_one_without_flag(i8 %v, i8 %w) {
  %p = shl i8 1, %w
  %q = urem i8 %v, %p
  ret i8 %q
}

; rule: power-remainder
; expect: kept
define i8 @shifted_three(i8 %v, i8 %w) {
  %p = shl nuw i8 3, %w
  %q = urem i8 %v, %p
  ret i8 %q
}
