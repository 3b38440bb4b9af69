; One input matches two identical instructions.

; rule: cancel
; expect: rewritten
define i8 @commuted(i8 %v, i8 %w) {
  %m = mul i8 %v, %w
  %n = mul i8 %w, %v
  %p = add i8 %v, %m
  %q = sub i8 %p, %n
  ret i8 %q
}

define i8 @commuted.after(i8 %v, i8 %w) {
  ret i8 %v
}

; rule: cancel
; expect: kept
define i8 @other_flag(i8 %v, i8 %w) {
  %m = mul i8 %v, %w
  %n = mul nsw i8 %w, %v
  %p = add i8 %v, %m
  %q = sub i8 %p, %n
  ret i8 %q
}

; rule: cancel
; expect: kept
define i8 @two_freezes(i8 %v, i8 %w) {
  %m = freeze i8 %w
  %n = freeze i8 %w
  %p = add i8 %v, %m
  %q = sub i8 %p, %n
  ret i8 %q
}
