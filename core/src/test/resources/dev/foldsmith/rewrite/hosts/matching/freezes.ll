; A freeze is matched once and never shared.

; rule: two-freezes
; expect: kept
define i8 @one_for_two(i8 %v) {
  %p = freeze i8 %v
  %q = sub i8 %p, %p
  ret i8 %q
}

; rule: one-freeze
; expect: rewritten
define i8 @single_user(i8 %v) {
  %p = freeze i8 %v
  %q = xor i8 %p, 1
  ret i8 %q
}

; rule: one-freeze
; expect: kept
define i8 @another_user(i8 %v) {
  %p = freeze i8 %v
  call void @use(i8 %p)
  %q = xor i8 %p, 1
  ret i8 %q
}

declare void @use(i8)
