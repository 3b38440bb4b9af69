; Apply checks constant expressions of the source after binding.

; rule: masked-shift
; expect: rewritten
define i8 @fitting_mask(i8 %v) {
  %p = and i8 %v, -8
  %q = lshr i8 %p, 3
  ret i8 %q
}

define i8 @fitting_mask.after(i8 %v) {
  %q = lshr i8 %v, 3
  ret i8 %q
}

; rule: masked-shift
; expect: kept
define i8 @other_mask(i8 %v) {
  %p = and i8 %v, -16
  %q = lshr i8 %p, 3
  ret i8 %q
}

; rule: add-sign-bit
; expect: rewritten
define i16 @sign_bit(i16 %v) {
  %q = add i16 %v, -32768
  ret i16 %q
}

; rule: add-sign-bit
; expect: kept
define i16 @sign_bit_of_other_width(i16 %v) {
  %q = add i16 %v, -128
  ret i16 %q
}
